/* OpenSSL is loaded from the path LIBCRYPTO, and not linked, as some stand-ins have its names. */
#include "backend.h"

#include <dlfcn.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

static void *libcrypto;
__attribute__((constructor)) static void load(void) { libcrypto = dlopen(LIBCRYPTO, RTLD_NOW | RTLD_LOCAL); }
#define CALL(function) ((__typeof__(&function))dlsym(libcrypto, #function))

int backend_generate(key *k, const char *scheme, const byte *seed) {
    EVP_PKEY_CTX *context = CALL(EVP_PKEY_CTX_new_from_name)(NULL, scheme, NULL);
    OSSL_PARAM params[] = {OSSL_PARAM_octet_string("seed", (void *)seed, 64), OSSL_PARAM_END};
    EVP_PKEY *pair = NULL;
    *k = (key){scheme, MAX_KEY, MAX_KEY};
    int ok = CALL(EVP_PKEY_keygen_init)(context) == 1 && (!seed || CALL(EVP_PKEY_CTX_set_params)(context, params) == 1) &&
             CALL(EVP_PKEY_generate)(context, &pair) == 1 && CALL(EVP_PKEY_get_raw_public_key)(pair, k->public, &k->public_size) &&
             CALL(EVP_PKEY_get_raw_private_key)(pair, k->private, &k->private_size);
    CALL(EVP_PKEY_free)(pair);
    CALL(EVP_PKEY_CTX_free)(context);
    return ok;
}

int backend_set_public(key *k, const char *scheme, const byte *bytes, size_t size) {
    *k = (key){scheme, size, 0};
    return size <= MAX_KEY && memcpy(k->public, bytes, size);
}

int backend_set_private(key *k, const char *scheme, const byte *bytes, size_t size) {
    *k = (key){scheme, 0, size};
    return size <= MAX_KEY && memcpy(k->private, bytes, size);
}

static EVP_PKEY *public_of(const key *k) { return CALL(EVP_PKEY_new_raw_public_key_ex)(NULL, k->scheme, NULL, k->public, k->public_size); }
static EVP_PKEY *private_of(const key *k) { return CALL(EVP_PKEY_new_raw_private_key_ex)(NULL, k->scheme, NULL, k->private, k->private_size); }

/* context_of takes over the key, and finish frees both. */
static EVP_PKEY_CTX *context_of(EVP_PKEY *pair) {
    EVP_PKEY_CTX *context = CALL(EVP_PKEY_CTX_new_from_pkey)(NULL, pair, NULL);
    CALL(EVP_PKEY_free)(pair);
    return context;
}

static int finish(EVP_PKEY_CTX *context, int ok) {
    CALL(EVP_PKEY_CTX_free)(context);
    return ok;
}

int backend_encapsulate(const key *k, byte *ciphertext, byte *shared) {
    EVP_PKEY_CTX *context = context_of(public_of(k));
    size_t ciphertext_size = MAX_KEY, shared_size = 32;
    return finish(context, CALL(EVP_PKEY_encapsulate_init)(context, NULL) == 1 &&
                               CALL(EVP_PKEY_encapsulate)(context, ciphertext, &ciphertext_size, shared, &shared_size) == 1);
}

int backend_decapsulate(const key *k, byte *shared, const byte *ciphertext, size_t size) {
    EVP_PKEY_CTX *context = context_of(private_of(k));
    size_t shared_size = 32;
    return finish(context, CALL(EVP_PKEY_decapsulate_init)(context, NULL) == 1 &&
                               CALL(EVP_PKEY_decapsulate)(context, shared, &shared_size, ciphertext, size) == 1);
}

int backend_agree(byte *shared, const byte *private, const byte *public) {
    EVP_PKEY_CTX *context = context_of(CALL(EVP_PKEY_new_raw_private_key_ex)(NULL, "X25519", NULL, private, 32));
    EVP_PKEY *other = CALL(EVP_PKEY_new_raw_public_key_ex)(NULL, "X25519", NULL, public, 32);
    size_t size = 32;
    int ok = CALL(EVP_PKEY_derive_init)(context) == 1 && CALL(EVP_PKEY_derive_set_peer)(context, other) == 1 &&
             CALL(EVP_PKEY_derive)(context, shared, &size) == 1;
    CALL(EVP_PKEY_free)(other);
    return finish(context, ok);
}

size_t backend_sign(const key *k, byte *signature, const byte *message, size_t size) {
    EVP_MD_CTX *context = CALL(EVP_MD_CTX_new)();
    EVP_PKEY *pair = private_of(k);
    size_t signature_size = 1 << 16;
    int ok = pair && CALL(EVP_DigestSignInit_ex)(context, NULL, NULL, NULL, NULL, pair, NULL) == 1 &&
             CALL(EVP_DigestSign)(context, signature, &signature_size, message, size) == 1;
    CALL(EVP_MD_CTX_free)(context);
    CALL(EVP_PKEY_free)(pair);
    return ok ? signature_size : 0;
}

int backend_verify(const key *k, const byte *signature, size_t signature_size, const byte *message, size_t size) {
    EVP_MD_CTX *context = CALL(EVP_MD_CTX_new)();
    EVP_PKEY *pair = public_of(k);
    int ok = pair && CALL(EVP_DigestVerifyInit_ex)(context, NULL, NULL, NULL, NULL, pair, NULL) == 1 &&
             CALL(EVP_DigestVerify)(context, signature, signature_size, message, size) == 1;
    CALL(EVP_MD_CTX_free)(context);
    CALL(EVP_PKEY_free)(pair);
    return ok;
}

void backend_random(byte *bytes, size_t size) { CALL(RAND_bytes)(bytes, size); }

void backend_sha3(byte digest[32], const byte *bytes, size_t size) { CALL(EVP_Q_digest)(NULL, "SHA3-256", NULL, bytes, size, digest, NULL); }
