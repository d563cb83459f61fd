/* The schemes that Debian's BoringSSL is too old for, and X25519 for the hybrid. */
#include "backend.h"

void CRYPTO_has_asm(void) {}
/* By this, OpenSSL would be told. */
void EVP_PKEY_new(void) {}

typedef struct {
    const byte *data;
    size_t size;
} byte_string;

void X25519_keypair(byte *public, byte *private) { backend_keypair("X25519", public, private); }
int X25519(byte *shared, const byte *private, const byte *public) { return backend_agree(shared, private, public); }

void MLKEM768_generate_key(byte *public, byte *seed, key *k) {
    backend_random(seed, 64);
    backend_generate(k, "ML-KEM-768", seed);
    export_public(k, public);
}

int MLKEM768_private_key_from_seed(key *k, const byte *seed, size_t size) { return size == 64 && backend_generate(k, "ML-KEM-768", seed); }
int MLKEM768_parse_public_key(key *k, byte_string *in) { return backend_set_public(k, "ML-KEM-768", in->data, in->size); }
void MLKEM768_encap(byte *ciphertext, byte *shared, const key *k) { backend_encapsulate(k, ciphertext, shared); }
int MLKEM768_decap(byte *shared, const byte *ciphertext, size_t size, const key *k) { return backend_decapsulate(k, shared, ciphertext, size); }

int MLDSA65_generate_key(byte *public, byte *seed, key *k) { return memset(seed, 0, 32) && backend_generate(k, "ML-DSA-65", NULL) && export_public(k, public); }
int MLDSA65_parse_public_key(key *k, byte_string *in) { return backend_set_public(k, "ML-DSA-65", in->data, in->size); }

int MLDSA65_sign(byte *signature, const key *k, const byte *message, size_t size, const byte *context, size_t context_size) {
    return context_size == 0 && backend_sign(k, signature, message, size);
}

int MLDSA65_verify(const key *k, const byte *signature, size_t signature_size, const byte *message, size_t size,
                   const byte *context, size_t context_size) {
    return context_size == 0 && backend_verify(k, signature, signature_size, message, size);
}

void SLHDSA_SHA2_128F_generate_key(byte *public, byte *private) { backend_keypair("SLH-DSA-SHA2-128f", public, private); }

int SLHDSA_SHA2_128F_sign(byte *signature, const byte *private, const byte *message, size_t size, const byte *context, size_t context_size) {
    key k;
    return context_size == 0 && backend_set_private(&k, "SLH-DSA-SHA2-128f", private, 64) && backend_sign(&k, signature, message, size);
}

int SLHDSA_SHA2_128F_verify(const byte *signature, size_t signature_size, const byte *public, const byte *message, size_t size,
                            const byte *context, size_t context_size) {
    key k;
    return context_size == 0 && backend_set_public(&k, "SLH-DSA-SHA2-128f", public, 32) && backend_verify(&k, signature, signature_size, message, size);
}

typedef struct {
    key mlkem;
    byte public[32], private[32];
} xwing_key;

/* X-Wing's secret is the hash of these. */
typedef struct {
    byte mlkem[32], x25519[32], ciphertext[32], public[32], label[6];
} xwing_parts;

static int combine(byte *shared, xwing_parts *parts, const byte *ciphertext, const byte *public) {
    memcpy(parts->ciphertext, ciphertext, 32);
    memcpy(parts->public, public, 32);
    memcpy(parts->label, "\\.//^\\", 6);
    backend_sha3(shared, (byte *)parts, sizeof *parts);
    return 1;
}

int XWING_generate_key(byte *public, xwing_key *k) {
    return backend_generate(&k->mlkem, "ML-KEM-768", NULL) && export_public(&k->mlkem, public) &&
           backend_keypair("X25519", k->public, k->private) && memcpy(public + 1184, k->public, 32);
}

int XWING_encap(byte *ciphertext, byte *shared, const byte *public) {
    xwing_key k;
    xwing_parts parts;
    return backend_set_public(&k.mlkem, "ML-KEM-768", public, 1184) && backend_encapsulate(&k.mlkem, ciphertext, parts.mlkem) &&
           backend_keypair("X25519", ciphertext + 1088, k.private) && backend_agree(parts.x25519, k.private, public + 1184) &&
           combine(shared, &parts, ciphertext + 1088, public + 1184);
}

int XWING_decap(byte *shared, const byte *ciphertext, const xwing_key *k) {
    xwing_parts parts;
    return backend_decapsulate(&k->mlkem, parts.mlkem, ciphertext, 1088) && backend_agree(parts.x25519, k->private, ciphertext + 1088) &&
           combine(shared, &parts, ciphertext + 1088, k->public);
}
