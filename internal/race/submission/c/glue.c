/* The only file of ours that sees a folder's headers, as C or as C++. Whoever includes
   it has included those, and has defined:

     KEYRACE_KIND           0, 1 or 2, as in glue.h
     KEYRACE_API(name)      name with the folder's prefix
     KEYRACE_NAME           a string
     KEYRACE_CONTEXT        empty, or the arguments of an empty context */
#include "glue.h"

/* Folders differ on the types of their buffers and lengths. */
#ifdef __cplusplus
struct keyrace_any {
    void *pointer;
    explicit keyrace_any(void *p) : pointer(p) {}
    template <class T> operator T *() const { return static_cast<T *>(pointer); }
};
#define KEYRACE_ANY(pointer) keyrace_any(pointer)
#else
#define KEYRACE_ANY(pointer) ((void *)(pointer))
#endif

#if KEYRACE_KIND == 0
#define KEYRACE_CIPHERTEXT (KEYRACE_API(CRYPTO_CIPHERTEXTBYTES))
#define KEYRACE_KEYPAIR KEYRACE_API(crypto_kem_keypair)
#elif KEYRACE_KIND == 1
#define KEYRACE_CIPHERTEXT 0
#define KEYRACE_KEYPAIR KEYRACE_API(crypto_encrypt_keypair)
#define KEYRACE_SEAL KEYRACE_API(crypto_encrypt)
#define KEYRACE_OPEN KEYRACE_API(crypto_encrypt_open)
#else
#define KEYRACE_CIPHERTEXT 0
#define KEYRACE_KEYPAIR KEYRACE_API(crypto_sign_keypair)
#define KEYRACE_SEAL KEYRACE_API(crypto_sign)
#define KEYRACE_OPEN KEYRACE_API(crypto_sign_open)
#endif

const struct keyrace_facts keyrace_facts = {
    KEYRACE_KIND,
    KEYRACE_NAME,
    (unsigned long long)(KEYRACE_API(CRYPTO_PUBLICKEYBYTES)),
    (unsigned long long)(KEYRACE_API(CRYPTO_SECRETKEYBYTES)),
    (unsigned long long)KEYRACE_CIPHERTEXT,
    (unsigned long long)(KEYRACE_API(CRYPTO_BYTES)),
};

int keyrace_keypair(unsigned char *kr_public, unsigned char *kr_private) {
    return KEYRACE_KEYPAIR(KEYRACE_ANY(kr_public), KEYRACE_ANY(kr_private));
}

int keyrace_seal(unsigned char *kr_sealed, unsigned long long *kr_sealed_size,
                 unsigned char *kr_plain, unsigned long long kr_plain_size, unsigned char *kr_key) {
#if KEYRACE_KIND == 0
    /* An encryption scheme may declare a KEM too, whose ciphertext has no bytes. */
    typedef char keyrace_has_ciphertext[KEYRACE_CIPHERTEXT > 0 ? 1 : -1];
    *kr_sealed_size = keyrace_facts.ciphertext;
    return KEYRACE_API(crypto_kem_enc)(KEYRACE_ANY(kr_sealed), KEYRACE_ANY(kr_plain), KEYRACE_ANY(kr_key));
#else
    return KEYRACE_SEAL(KEYRACE_ANY(kr_sealed), KEYRACE_ANY(kr_sealed_size),
                        KEYRACE_ANY(kr_plain), kr_plain_size, KEYRACE_CONTEXT KEYRACE_ANY(kr_key));
#endif
}

int keyrace_open(unsigned char *kr_plain, unsigned long long *kr_plain_size,
                 unsigned char *kr_sealed, unsigned long long kr_sealed_size, unsigned char *kr_key) {
#if KEYRACE_KIND == 0
    *kr_plain_size = keyrace_facts.other;
    return KEYRACE_API(crypto_kem_dec)(KEYRACE_ANY(kr_plain), KEYRACE_ANY(kr_sealed), KEYRACE_ANY(kr_key));
#else
    return KEYRACE_OPEN(KEYRACE_ANY(kr_plain), KEYRACE_ANY(kr_plain_size),
                        KEYRACE_ANY(kr_sealed), kr_sealed_size, KEYRACE_CONTEXT KEYRACE_ANY(kr_key));
#endif
}
