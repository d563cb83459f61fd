/* The randomness that submissions expect: randombytes, and NIST's seed expander. */
#define _DEFAULT_SOURCE
#include "random.h"
#include "include/rng.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __AES__
#include <wmmintrin.h>
#endif

/* AES-256 (FIPS 197). It looks up secrets in a table, as nothing here is a real secret. */

enum { ROUNDS = 14 };

typedef struct {
    uint8_t bytes[16 * (ROUNDS + 1)];
} schedule;

static uint8_t sbox[256];

/* Multiplies by x in AES's field. */
static uint8_t xtime(uint8_t a) { return (uint8_t)(a << 1 ^ (a >> 7) * 0x1b); }

static void make_sbox(void) {
    uint8_t powers[255] = {1}; /* of x + 1, which generates the field's units */
    for (int i = 1; i < 255; i++) powers[i] = powers[i - 1] ^ xtime(powers[i - 1]);
    for (int i = 0; i < 255; i++) {
        unsigned inverse = powers[(255 - i) % 255];
        unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        sbox[powers[i]] = (uint8_t)(spread ^ spread >> 8 ^ 0x63);
    }
    sbox[0] = 0x63;
}

static void expand_key(schedule *s, const uint8_t key[32]) {
    if (sbox[0] == 0) make_sbox();
    uint8_t *w = memcpy(s->bytes, key, 32);
    for (size_t i = 32; i < sizeof s->bytes; i += 4) {
        for (size_t j = 0; j < 4; j++) {
            const uint8_t *previous = w + i - 4;
            uint8_t temp = previous[j];
            if (i % 32 == 0) {
                temp = sbox[previous[(j + 1) % 4]];    /* RotWord and SubWord */
                if (j == 0) temp ^= 1 << (i / 32 - 1); /* Rcon */
            } else if (i % 32 == 16) {
                temp = sbox[temp]; /* SubWord */
            }
            w[i + j] = w[i - 32 + j] ^ temp;
        }
    }
}

static void encrypt_block(uint8_t out[16], const uint8_t in[16], const schedule *s) {
#ifdef __AES__
    const __m128i *keys = (const __m128i *)s->bytes;
    __m128i state = _mm_xor_si128(_mm_loadu_si128((const __m128i *)in), _mm_loadu_si128(keys));
    for (int round = 1; round < ROUNDS; round++) state = _mm_aesenc_si128(state, _mm_loadu_si128(keys + round));
    _mm_storeu_si128((__m128i *)out, _mm_aesenclast_si128(state, _mm_loadu_si128(keys + ROUNDS)));
#else
    for (int i = 0; i < 16; i++) out[i] = in[i] ^ s->bytes[i];
    for (int round = 1; round <= ROUNDS; round++) {
        uint8_t shifted[16];
        for (int i = 0; i < 16; i++) shifted[i] = sbox[out[5 * i % 16]]; /* SubBytes and ShiftRows */
        for (int i = 0; i < 16; i++) {
            const uint8_t *column = shifted + i / 4 * 4;
            uint8_t mixing = column[0] ^ column[1] ^ column[2] ^ column[3] ^ xtime(shifted[i] ^ column[(i + 1) % 4]);
            out[i] = shifted[i] ^ (round < ROUNDS ? mixing : 0) ^ s->bytes[16 * round + i];
        }
    }
#endif
}

/* Adds 1 to a big-endian number. */
static void increment(uint8_t *number, int size) {
    for (int i = size - 1; i >= 0; i--) {
        number[i]++;
        if (number[i] != 0) return;
    }
}

/* The generator: CTR_DRBG of SP 800-90A, with no derivation function. */

static struct {
    int seeded;
    schedule key;
    uint8_t counter[16];
} generator;

static void generate(uint8_t *output, size_t size) {
    for (size_t done = 0; done < size; done += 16) {
        uint8_t block[16];
        increment(generator.counter, 16);
        encrypt_block(block, generator.counter, &generator.key);
        memcpy(output + done, block, size - done < 16 ? size - done : 16);
    }
}

static void update(const uint8_t *first, const uint8_t *second) {
    uint8_t next[48];
    generate(next, sizeof next);
    for (size_t i = 0; i < sizeof next; i++) next[i] ^= (first ? first[i] : 0) ^ (second ? second[i] : 0);
    expand_key(&generator.key, next);
    memcpy(generator.counter, next + 32, 16);
}

void keyrace_random_init(const unsigned char seed[48], const unsigned char *personalization) {
    static const uint8_t zero[32];
    expand_key(&generator.key, zero);
    memset(generator.counter, 0, 16);
    generator.seeded = 1;
    update(seed, personalization);
}

int keyrace_random(unsigned char *output, size_t size) {
    if (generator.seeded) {
        generate(output, size);
        update(NULL, NULL);
        return 0;
    }
    /* The stream's buffer spares a system call for each few bytes. */
    static FILE *system;
    if (system == NULL) system = fopen("/dev/urandom", "rb");
    if (system == NULL || fread(output, 1, size, system) != size) {
        perror("/dev/urandom");
        abort();
    }
    return 0;
}

/* The seed expander. A folder allocates the context, as its rng.h lays it out. */

int keyrace_expander_init(void *context, const unsigned char key[32], const unsigned char diversifier[8], unsigned long limit) {
    if (limit > UINT32_MAX) return RNG_BAD_MAXLEN;
    AES_XOF_struct *x = memset(context, 0, sizeof(AES_XOF_struct));
    memcpy(x->key, key, 32);
    memcpy(x->ctr, diversifier, 8);
    for (int i = 0; i < 4; i++) x->ctr[8 + i] = (uint8_t)(limit >> (24 - 8 * i));
    x->buffer_pos = 16;
    x->length_remaining = limit;
    return RNG_SUCCESS;
}

int keyrace_expander(void *context, unsigned char *output, unsigned long size) {
    static schedule last; /* The last key's schedule, which the context has no room for. */
    static int has_last;
    AES_XOF_struct *x = context;
    if (output == NULL) return RNG_BAD_OUTBUF;
    if (size >= x->length_remaining) return RNG_BAD_REQ_LEN;
    x->length_remaining -= size;
    if (!has_last || memcmp(last.bytes, x->key, 32) != 0) expand_key(&last, x->key);
    has_last = 1;
    while (size > 0) {
        if (x->buffer_pos == 16) {
            encrypt_block(x->buffer, x->ctr, &last);
            increment(x->ctr + 12, 4);
            x->buffer_pos = 0;
        }
        size_t left = 16 - (size_t)x->buffer_pos;
        size_t taken = size < left ? size : left;
        memcpy(output, x->buffer + x->buffer_pos, taken);
        x->buffer_pos += (int)taken;
        output += taken;
        size -= taken;
    }
    return RNG_SUCCESS;
}

/* The names that folders call. They declare the size as size_t or as unsigned long long,
   which a 64-bit system passes alike. */

int randombytes(unsigned char *output, unsigned long long size) { return keyrace_random(output, size); }
int PQCLEAN_randombytes(unsigned char *output, size_t size) { return keyrace_random(output, size); }

void randombytes_init(unsigned char *seed, unsigned char *personalization, int strength) {
    keyrace_random_init(seed, personalization);
}

int seedexpander_init(AES_XOF_struct *context, unsigned char *key, unsigned char *diversifier, unsigned long limit) {
    return keyrace_expander_init(context, key, diversifier, limit);
}

int seedexpander(AES_XOF_struct *context, unsigned char *output, unsigned long size) {
    return keyrace_expander(context, output, size);
}
