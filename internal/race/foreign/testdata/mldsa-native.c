/* ML-DSA-44 has the functions of the earlier releases, and ML-DSA-87 those of the later. */
#include "backend.h"

int PQCP_MLDSA_NATIVE_MLDSA44_keypair(byte *public, byte *private) { return !backend_keypair("ML-DSA-44", public, private); }

int PQCP_MLDSA_NATIVE_MLDSA44_signature(byte *signature, size_t *signature_size, const byte *message, size_t size,
                                        const byte *context, size_t context_size, const byte *private) {
    key k;
    if (context_size > 0) return -1;
    backend_set_private(&k, "ML-DSA-44", private, 2560);
    *signature_size = backend_sign(&k, signature, message, size);
    return *signature_size == 0;
}

int PQCP_MLDSA_NATIVE_MLDSA44_verify(const byte *signature, size_t signature_size, const byte *message, size_t size,
                                     const byte *context, size_t context_size, const byte *public) {
    key k;
    return context_size > 0 || !(backend_set_public(&k, "ML-DSA-44", public, 1312) && backend_verify(&k, signature, signature_size, message, size));
}

int PQCP_MLDSA_NATIVE_MLDSA87_keypair(byte *public, byte *private) { return !backend_keypair("ML-DSA-87", public, private); }

int PQCP_MLDSA_NATIVE_MLDSA87_signature(byte *signature, const byte *message, size_t size,
                                        const byte *context, size_t context_size, const byte *private) {
    key k;
    return context_size > 0 || !(backend_set_private(&k, "ML-DSA-87", private, 4896) && backend_sign(&k, signature, message, size));
}

int PQCP_MLDSA_NATIVE_MLDSA87_verify(const byte *signature, const byte *message, size_t size,
                                     const byte *context, size_t context_size, const byte *public) {
    key k;
    return context_size > 0 || !(backend_set_public(&k, "ML-DSA-87", public, 2592) && backend_verify(&k, signature, 4627, message, size));
}
