#include "backend.h"

int PQCP_MLKEM_NATIVE_MLKEM768_keypair(byte *public, byte *private) { return !backend_keypair("ML-KEM-768", public, private); }

int PQCP_MLKEM_NATIVE_MLKEM768_enc(byte *ciphertext, byte *shared, const byte *public) {
    key k;
    return !(backend_set_public(&k, "ML-KEM-768", public, 1184) && backend_encapsulate(&k, ciphertext, shared));
}

int PQCP_MLKEM_NATIVE_MLKEM768_dec(byte *shared, const byte *ciphertext, const byte *private) {
    key k;
    return !(backend_set_private(&k, "ML-KEM-768", private, 2400) && backend_decapsulate(&k, shared, ciphertext, 1088));
}

/* A set without its other functions is left out. */
int PQCP_MLKEM_NATIVE_MLKEM512_dec(void) { abort(); }
