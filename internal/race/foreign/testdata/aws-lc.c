/* Only the post-quantum schemes: the others are BoringSSL's, and are tested against that library. */
#include "backend.h"

unsigned long awslc_api_version_num(void) { return 1; }
const char *OpenSSL_version(int which) { return "OpenSSL 1.1.1 (compatible; AWS-LC 0.0.1)"; }
/* By these, the original and its fork would be told. */
void CRYPTO_has_asm(void) {}
void EVP_PKEY_new(void) {}

/* A context has a copy of its key. Any other set is missing from this build. */
static const char *scheme_of(int nid) { return nid == 989 ? "ML-KEM-768" : nid == 995 ? "ML-DSA-65" : NULL; }
static key *copy_of(const key *k) { return memcpy(malloc(sizeof *k), k, sizeof *k); }

key *EVP_PKEY_CTX_new_id(int type, void *engine) { return type == 970 || type == 993 ? calloc(1, sizeof(key)) : NULL; }
key *EVP_PKEY_CTX_new(const key *k, void *engine) { return copy_of(k); }
key *EVP_MD_CTX_new(void) { return calloc(1, sizeof(key)); }
void EVP_PKEY_CTX_free(key *context) { free(context); }
void EVP_MD_CTX_free(key *context) { free(context); }
void EVP_PKEY_free(key *k) { free(k); }

int EVP_PKEY_CTX_kem_set_params(key *context, int nid) { return (context->scheme = scheme_of(nid)) != NULL; }
int EVP_PKEY_CTX_pqdsa_set_params(key *context, int nid) { return (context->scheme = scheme_of(nid)) != NULL; }
int EVP_PKEY_keygen_init(key *context) { return 1; }
int EVP_PKEY_keygen(key *context, key **k) { return *k == NULL && backend_generate(*k = malloc(sizeof **k), context->scheme, NULL); }
int EVP_PKEY_get_raw_public_key(const key *k, byte *out, size_t *room) { return *room >= k->public_size && export_public(k, out); }
int EVP_PKEY_get_raw_private_key(const key *k, byte *out, size_t *room) { return *room >= k->private_size && export_private(k, out); }

key *EVP_PKEY_kem_new_raw_public_key(int nid, const byte *bytes, size_t size) {
    key k;
    return backend_set_public(&k, scheme_of(nid), bytes, size) ? copy_of(&k) : NULL;
}

key *EVP_PKEY_kem_new_raw_secret_key(int nid, const byte *bytes, size_t size) {
    key k;
    return backend_set_private(&k, scheme_of(nid), bytes, size) ? copy_of(&k) : NULL;
}

key *EVP_PKEY_pqdsa_new_raw_public_key(int nid, const byte *bytes, size_t size) {
    key k;
    return backend_set_public(&k, scheme_of(nid), bytes, size) ? copy_of(&k) : NULL;
}

int EVP_PKEY_encapsulate(key *context, byte *ciphertext, size_t *ciphertext_room, byte *shared, size_t *shared_room) {
    return *ciphertext_room >= 1088 && *shared_room >= 32 && backend_encapsulate(context, ciphertext, shared);
}

int EVP_PKEY_decapsulate(key *context, byte *shared, size_t *room, const byte *ciphertext, size_t size) {
    return *room >= 32 && backend_decapsulate(context, shared, ciphertext, size);
}

int EVP_DigestSignInit(key *context, void *out, void *hash, void *engine, const key *k) { return *context = *k, 1; }
int EVP_DigestVerifyInit(key *context, void *out, void *hash, void *engine, const key *k) { return *context = *k, 1; }

int EVP_DigestSign(key *context, byte *signature, size_t *room, const byte *message, size_t size) {
    return *room >= 3309 && backend_sign(context, signature, message, size);
}

int EVP_DigestVerify(key *context, const byte *signature, size_t signature_size, const byte *message, size_t size) {
    return backend_verify(context, signature, signature_size, message, size);
}
