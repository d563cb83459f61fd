/* The stand-ins in this folder have the functions that keyrace calls in each library, and
   do the work with OpenSSL, so that they can be checked against other code. Keys are raw
   bytes, schemes have OpenSSL's names, and every function returns 1 for success. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char byte;
enum { MAX_KEY = 8192 };

/* A key holds what is known of it. */
typedef struct {
    const char *scheme;
    size_t public_size, private_size;
    byte public[MAX_KEY], private[MAX_KEY];
} key;

/* The seed may be null. It is for ML-KEM, and has 64 bytes. */
int backend_generate(key *, const char *scheme, const byte *seed);
int backend_set_public(key *, const char *scheme, const byte *, size_t);
int backend_set_private(key *, const char *scheme, const byte *, size_t);
int backend_encapsulate(const key *, byte *ciphertext, byte *shared);
int backend_decapsulate(const key *, byte *shared, const byte *ciphertext, size_t);
int backend_agree(byte *shared, const byte *private, const byte *public);
/* It returns the signature's size, or 0. */
size_t backend_sign(const key *, byte *signature, const byte *message, size_t);
int backend_verify(const key *, const byte *signature, size_t, const byte *message, size_t);
void backend_random(byte *, size_t);
void backend_sha3(byte digest[32], const byte *, size_t);

static inline int export_public(const key *k, byte *out) { return memcpy(out, k->public, k->public_size) != NULL; }
static inline int export_private(const key *k, byte *out) { return memcpy(out, k->private, k->private_size) != NULL; }

/* backend_keypair is for libraries whose keys are plain bytes. */
static inline int backend_keypair(const char *scheme, byte *public, byte *private) {
    key k;
    return backend_generate(&k, scheme, NULL) && export_public(&k, public) && export_private(&k, private);
}
