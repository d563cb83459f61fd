/* The schemes that Debian's wolfSSL is too old for. Each has one parameter set in this build. */
#include "backend.h"

typedef unsigned int word32;

int wolfCrypt_Init(void) { return 0; }
void *wc_rng_new(byte *nonce, word32 size, void *heap) { return malloc(1); }
void wc_rng_free(void *rng) { free(rng); }

static int choose(key *k, int enabled, const char *scheme) {
    *k = (key){scheme};
    return enabled ? 0 : -174;
}

static int generate(key *k, void *rng) { return !(rng && backend_generate(k, k->scheme, NULL)); }
static int get_public(key *k, byte *out, word32 room) { return !(room >= k->public_size && export_public(k, out)); }
static int set_public(key *k, const byte *bytes, word32 size) { return !backend_set_public(k, k->scheme, bytes, size); }

int wc_MlKemKey_Init(key *k, int set, void *heap, int device) { return choose(k, set == 1 && device == -2, "ML-KEM-768"); }
int wc_MlKemKey_Free(key *k) { return 0; }
int wc_MlKemKey_MakeKey(key *k, void *rng) { return generate(k, rng); }
int wc_MlKemKey_EncodePublicKey(key *k, byte *out, word32 size) { return get_public(k, out, size); }
int wc_MlKemKey_DecodePublicKey(key *k, const byte *bytes, word32 size) { return set_public(k, bytes, size); }
int wc_MlKemKey_EncodePrivateKey(key *k, byte *out, word32 size) { return !(size == k->private_size && export_private(k, out)); }
int wc_MlKemKey_DecodePrivateKey(key *k, const byte *bytes, word32 size) { return !backend_set_private(k, k->scheme, bytes, size); }
int wc_MlKemKey_Encapsulate(key *k, byte *ciphertext, byte *shared, void *rng) { return !(rng && backend_encapsulate(k, ciphertext, shared)); }
int wc_MlKemKey_Decapsulate(key *k, byte *shared, const byte *ciphertext, word32 size) { return !backend_decapsulate(k, shared, ciphertext, size); }

int wc_MlDsaKey_Init(key *k, void *heap, int device) { return device != -2; }
int wc_MlDsaKey_SetParams(key *k, byte level) { return choose(k, level == 3, "ML-DSA-65"); }
void wc_MlDsaKey_Free(key *k) {}
int wc_MlDsaKey_MakeKey(key *k, void *rng) { return generate(k, rng); }
int wc_MlDsaKey_ExportPubRaw(key *k, byte *out, word32 *room) { return get_public(k, out, *room); }
int wc_MlDsaKey_ImportPubRaw(key *k, const byte *bytes, word32 size) { return set_public(k, bytes, size); }

int wc_MlDsaKey_SignCtx(key *k, const byte *context, byte context_size, byte *signature, word32 *room, const byte *message, word32 size, void *rng) {
    return !(rng && context_size == 0 && *room >= 3309 && backend_sign(k, signature, message, size));
}

int wc_MlDsaKey_VerifyCtx(key *k, const byte *signature, word32 signature_size, const byte *context, byte context_size,
                          const byte *message, word32 size, int *valid) {
    *valid = backend_verify(k, signature, signature_size, message, size);
    return context_size;
}

int wc_SlhDsaKey_Init(key *k, int set, void *heap, int device) { return choose(k, set == 7 && device == -2, "SLH-DSA-SHA2-128f"); }
void wc_SlhDsaKey_Free(key *k) {}
int wc_SlhDsaKey_MakeKey(key *k, void *rng) { return generate(k, rng); }
int wc_SlhDsaKey_ExportPublic(key *k, byte *out, word32 *room) { return get_public(k, out, *room); }
int wc_SlhDsaKey_ImportPublic(key *k, const byte *bytes, word32 size) { return set_public(k, bytes, size); }

int wc_SlhDsaKey_Sign(key *k, const byte *context, byte context_size, const byte *message, word32 size, byte *signature, word32 *room, void *rng) {
    return !(rng && context_size == 0 && *room >= 17088 && backend_sign(k, signature, message, size));
}

int wc_SlhDsaKey_Verify(key *k, const byte *context, byte context_size, const byte *message, word32 size, const byte *signature, word32 signature_size) {
    return !(context_size == 0 && backend_verify(k, signature, signature_size, message, size));
}
