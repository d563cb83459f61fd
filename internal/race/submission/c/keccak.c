/* FIPS 202 and SP 800-185 in portable 64-bit C, under the Keccak Code Package's names. */
#include "include/keyrace_keccak.h"

#include <stdio.h>
#include <stdlib.h>

typedef Keccak_HashInstance sponge;

#define UNROLL _Pragma("GCC unroll 25")

static inline uint64_t rotate(uint64_t lane, int bits) { return lane << bits | lane >> (-bits & 63); }

/* Lane (x, y) is at x + 5y. */
static inline __attribute__((always_inline)) void one_round(uint64_t *out, const uint64_t *in, uint64_t constant) {
    static const int offsets[25] = {0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14};
    uint64_t parity[5], theta[5], row[5];
    UNROLL for (int x = 0; x < 5; x++) parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    UNROLL for (int x = 0; x < 5; x++) theta[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
    UNROLL for (int y = 0; y < 5; y++) {
        UNROLL for (int x = 0; x < 5; x++) {
            int from = (x + 3 * y) % 5 + 5 * x;
            row[x] = rotate(in[from] ^ theta[from % 5], offsets[from]);
        }
        UNROLL for (int x = 0; x < 5; x++) out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
    out[0] ^= constant;
}

static void permute(uint64_t lanes[25]) {
    static uint64_t constants[24];
    if (constants[0] == 0) { /* FIPS 202, Algorithm 5 */
        unsigned lfsr = 1;
        for (unsigned i = 0; i < 7 * 24; i++) {
            constants[i / 7] |= (uint64_t)(lfsr & 1) << ((1 << i % 7) - 1);
            lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
        }
    }
    uint64_t other[25];
    for (int round = 0; round < 24; round += 2) {
        one_round(other, lanes, constants[round]);
        one_round(lanes, other, constants[round + 1]);
    }
}

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BYTE(s, at) ((unsigned char *)(s)->lanes)[(at) ^ 7]
#else
#define BYTE(s, at) ((unsigned char *)(s)->lanes)[at]
#endif

/* Returns how many of size bytes fit in the current block, after starting one if need be. */
static size_t next_span(sponge *s, size_t size) {
    if (s->position == s->rate) {
        permute(s->lanes);
        s->position = 0;
    }
    return size < s->rate - s->position ? size : s->rate - s->position;
}

static void absorb(sponge *s, const unsigned char *restrict input, size_t size) {
    while (size > 0) {
        size_t span = next_span(s, size);
        for (size_t i = 0, at = s->position; i < span; i++) BYTE(s, at + i) ^= input[i];
        input += span;
        size -= span;
        s->position += span;
    }
}

static void squeeze(sponge *s, unsigned char *restrict output, size_t size) {
    if (!s->squeezing) {
        absorb(s, &s->suffix, 1);
        BYTE(s, s->rate - 1) ^= 0x80;
        s->position = s->rate;
        s->squeezing = 1;
    }
    while (size > 0) {
        size_t span = next_span(s, size);
        for (size_t i = 0, at = s->position; i < span; i++) output[i] = BYTE(s, at + i);
        output += span;
        size -= span;
        s->position += span;
    }
}

/* Folders ignore what these functions return, so a wrong hash must not pass quietly. */
static size_t bytes(BitLength bits) {
    if (bits % 8 != 0) {
        fputs("keyrace's Keccak takes whole bytes only; link the real libkeccak with --cflags and --ldflags\n", stderr);
        exit(1);
    }
    return bits / 8;
}

HashReturn Keccak_HashInitialize(sponge *s, unsigned rate, unsigned capacity, unsigned output_bits, unsigned char suffix) {
    *s = (sponge){.rate = bytes(rate), .output_bits = output_bits, .suffix = suffix};
    return rate > 0 && rate + capacity == 1600 && suffix > 0 && suffix < 0x80 ? SUCCESS : FAIL;
}

HashReturn Keccak_HashUpdate(sponge *s, const BitSequence *input, BitLength bits) {
    absorb(s, input, bytes(bits));
    return SUCCESS;
}

HashReturn Keccak_HashSqueeze(sponge *s, BitSequence *output, BitLength bits) {
    squeeze(s, output, bytes(bits));
    return SUCCESS;
}

HashReturn Keccak_HashFinal(sponge *s, BitSequence *output) { return Keccak_HashSqueeze(s, output, s->output_bits); }

int KeccakWidth1600_Sponge(unsigned rate, unsigned capacity, const unsigned char *input, size_t input_size,
                           unsigned char suffix, unsigned char *output, size_t output_size) {
    sponge s;
    if (Keccak_HashInitialize(&s, rate, capacity, 0, suffix) != SUCCESS) return FAIL;
    absorb(&s, input, input_size);
    squeeze(&s, output, output_size);
    return SUCCESS;
}

#define SHA3(bits)                                                                                    \
    int SHA3_##bits(unsigned char *output, const unsigned char *input, size_t size) {                 \
        return KeccakWidth1600_Sponge(1600 - 2 * bits, 2 * bits, input, size, 0x06, output, bits / 8); \
    }
SHA3(224) SHA3(256) SHA3(384) SHA3(512)

/* SP 800-185, section 2.3.1: a number's bytes, with their count on the left or on the right. */
static void absorb_number(sponge *s, uint64_t number, int count_first) {
    unsigned char encoded[10], count = 1;
    while (count < 8 && number >> 8 * count != 0) count++;
    encoded[0] = encoded[count + 1] = count;
    for (int i = count; i > 0; i--) {
        encoded[i] = (unsigned char)number;
        number >>= 8;
    }
    absorb(s, count_first ? encoded : encoded + 1, count + 1);
}

static void absorb_string(sponge *s, const BitSequence *string, BitLength bits) {
    absorb_number(s, bits, 1);
    absorb(s, string, bytes(bits));
}

static int start_cshake(sponge *s, unsigned strength, BitLength output_bits, const void *name, BitLength name_bits,
                        const BitSequence *custom, BitLength custom_bits) {
    int plain = name_bits == 0 && custom_bits == 0;
    Keccak_HashInitialize(s, 1600 - 2 * strength, 2 * strength, 0, plain ? 0x1f : 0x04);
    s->output_bits = output_bits;
    if (!plain) {
        absorb_number(s, s->rate, 1);
        absorb_string(s, name, name_bits);
        absorb_string(s, custom, custom_bits);
        s->position = s->rate; /* The rest of the block is zero. */
    }
    return SUCCESS;
}

static int start_kmac(sponge *s, unsigned strength, const BitSequence *key, BitLength key_bits, BitLength output_bits,
                      const BitSequence *custom, BitLength custom_bits) {
    start_cshake(s, strength, output_bits, "KMAC", 8 * 4, custom, custom_bits);
    absorb_number(s, s->rate, 1);
    absorb_string(s, key, key_bits);
    s->position = s->rate;
    return SUCCESS;
}

static int finish_with_length(sponge *s, BitSequence *output) {
    absorb_number(s, s->output_bits, 0);
    return Keccak_HashFinal(s, output);
}

#define IN(name) const BitSequence *name, BitLength name##_bits
#define OUT BitSequence *output, BitLength output_bits
#define EXTENDABLE(bits)                                                                                              \
    int SHAKE##bits(unsigned char *output, size_t output_size, const unsigned char *input, size_t size) {             \
        return KeccakWidth1600_Sponge(1600 - 2 * bits, 2 * bits, input, size, 0x1f, output, output_size);             \
    }                                                                                                                 \
    int cSHAKE##bits##_Initialize(sponge *s, BitLength output_bits, IN(name), IN(custom)) {                           \
        return start_cshake(s, bits, output_bits, name, name_bits, custom, custom_bits);                              \
    }                                                                                                                 \
    int cSHAKE##bits##_Update(sponge *s, IN(input)) { return Keccak_HashUpdate(s, input, input_bits); }               \
    int cSHAKE##bits##_Final(sponge *s, BitSequence *output) { return Keccak_HashFinal(s, output); }                  \
    int cSHAKE##bits##_Squeeze(sponge *s, OUT) { return Keccak_HashSqueeze(s, output, output_bits); }                 \
    int cSHAKE##bits(IN(input), OUT, IN(name), IN(custom)) {                                                          \
        sponge s;                                                                                                     \
        start_cshake(&s, bits, output_bits, name, name_bits, custom, custom_bits);                                    \
        Keccak_HashUpdate(&s, input, input_bits);                                                                     \
        return Keccak_HashFinal(&s, output);                                                                          \
    }                                                                                                                 \
    int KMAC##bits##_Initialize(sponge *s, IN(key), BitLength output_bits, IN(custom)) {                              \
        return start_kmac(s, bits, key, key_bits, output_bits, custom, custom_bits);                                  \
    }                                                                                                                 \
    int KMAC##bits##_Update(sponge *s, IN(input)) { return Keccak_HashUpdate(s, input, input_bits); }                 \
    int KMAC##bits##_Final(sponge *s, BitSequence *output) { return finish_with_length(s, output); }                  \
    int KMAC##bits##_Squeeze(sponge *s, OUT) { return Keccak_HashSqueeze(s, output, output_bits); }                   \
    int KMAC##bits(IN(key), IN(input), OUT, IN(custom)) {                                                             \
        sponge s;                                                                                                     \
        start_kmac(&s, bits, key, key_bits, output_bits, custom, custom_bits);                                        \
        Keccak_HashUpdate(&s, input, input_bits);                                                                     \
        return finish_with_length(&s, output);                                                                        \
    }                                                                                                                 \
    int TupleHash##bits(const TupleElement *tuple, size_t count, OUT, IN(custom)) {                                   \
        sponge s;                                                                                                     \
        start_cshake(&s, bits, output_bits, "TupleHash", 8 * 9, custom, custom_bits);                                 \
        for (size_t i = 0; i < count; i++) absorb_string(&s, tuple[i].input, tuple[i].inputBitLen);                   \
        return finish_with_length(&s, output);                                                                        \
    }
EXTENDABLE(128) EXTENDABLE(256)
