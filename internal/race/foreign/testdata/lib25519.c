#include "backend.h"

void lib25519_dh_x25519_keypair(byte *public, byte *private) { backend_keypair("X25519", public, private); }
void lib25519_dh_x25519(byte *shared, const byte *public, const byte *private) { backend_agree(shared, private, public); }
void lib25519_sign_ed25519_keypair(byte *public, byte *private) { backend_keypair("ED25519", public, private); }

void lib25519_sign_ed25519(byte *sealed, long long *sealed_size, const byte *message, long long size, const byte *private) {
    key k;
    backend_set_private(&k, "ED25519", private, 32);
    *sealed_size = backend_sign(&k, sealed, message, size) + size;
    memcpy(sealed + 64, message, size);
}

int lib25519_sign_ed25519_open(byte *message, long long *size, const byte *sealed, long long sealed_size, const byte *public) {
    key k;
    *size = sealed_size - 64;
    memcpy(message, sealed + 64, *size);
    return backend_set_public(&k, "ED25519", public, 32) && backend_verify(&k, sealed, 64, message, *size) ? 0 : -1;
}
