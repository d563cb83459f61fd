/* What the driver sees of a submission. glue.c provides it, from the folder's headers. */
#ifdef __cplusplus
extern "C" {
#endif

enum { KEYRACE_KEM, KEYRACE_ENCRYPTION, KEYRACE_SIGNATURE };

struct keyrace_facts {
    int kind;
    const char *name;
    /* other is CRYPTO_BYTES: a KEM's secret, or else the most that sealing adds to a message. */
    unsigned long long public_key, private_key, ciphertext, other;
};

extern const struct keyrace_facts keyrace_facts;

int keyrace_keypair(unsigned char *public_key, unsigned char *private_key);

/* Encapsulates, encrypts or signs. A KEM writes plain, and the others read it. */
int keyrace_seal(unsigned char *sealed, unsigned long long *sealed_size,
                 unsigned char *plain, unsigned long long plain_size, unsigned char *key);

/* Decapsulates, decrypts or verifies. */
int keyrace_open(unsigned char *plain, unsigned long long *plain_size,
                 unsigned char *sealed, unsigned long long sealed_size, unsigned char *key);

#ifdef __cplusplus
}
#endif
