/* No KEM: its public key is the output of each function that keyrace supplies. */
#include <libkeccak.a.headers/SP800-185.h>
#include <libkeccak.a.headers/SimpleFIPS202.h>

#include "rng.h"

int crypto_kem_keypair(unsigned char *out, unsigned char *sk) {
    unsigned char *input = out;
    randombytes(out, 5), out += 5;
    randombytes(out, 400), out += 400;

    AES_XOF_struct expander;
    seedexpander_init(&expander, input, input + 32, 1 << 16);
    seedexpander(&expander, out, 7), out += 7;
    seedexpander(&expander, out, 93), out += 93;
    if (seedexpander(&expander, out, (1 << 16) - 100) != RNG_BAD_REQ_LEN) return 1;

    SHAKE128(out, 400, input, 405), out += 400;
    SHAKE256(out, 32, NULL, 0), out += 32;
    SHA3_256(out, input, 136), out += 32;
    SHA3_512(out, input, 71), out += 64;
    cSHAKE128(input, 8 * 405, out, 256, NULL, 0, input, 8 * 7), out += 32;
    KMAC256(input, 320, input, 8 * 405, out, 256, NULL, 0), out += 32;
    TupleElement tuple[] = {{input, 320}, {input + 40, 320}};
    return TupleHash256(tuple, 2, out, 256, NULL, 0);
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) { return 0; }
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) { return 0; }
