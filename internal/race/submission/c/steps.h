/* The three steps of a scheme, for driver.c. Each returns NULL, or what went wrong. */

/* plain is a KEM's secret or else the message, and sealed the ciphertext or the signed message. */
typedef struct {
    buffer public_key, private_key, sealed, plain;
} session;

static const char *const function_names[][3] = {
    {"crypto_kem_keypair", "crypto_kem_enc", "crypto_kem_dec"},
    {"crypto_encrypt_keypair", "crypto_encrypt", "crypto_encrypt_open"},
    {"crypto_sign_keypair", "crypto_sign", "crypto_sign_open"},
};

enum step { KEYGEN, SEAL, OPEN };

/* Checks the status and the size that a step gave, and trims its output to that size. */
static const char *outcome(enum step step, int status, buffer *output, unsigned long long size) {
    static char text[128];
    const char *function = function_names[keyrace_facts.kind][step];
    if (status != 0) {
        snprintf(text, sizeof text, "%s returned %d", function, status);
        return text;
    }
    if (size > output->size) {
        snprintf(text, sizeof text, "%s gave %llu bytes, more than api.h allows", function, size);
        return text;
    }
    output->size = size;
    return NULL;
}

static const char *make_keys(session *t) {
    reset(&t->public_key, keyrace_facts.public_key);
    reset(&t->private_key, keyrace_facts.private_key);
    int status = keyrace_keypair(t->public_key.data, t->private_key.data);
    return outcome(KEYGEN, status, &t->public_key, t->public_key.size);
}

static const char *seal(buffer *sealed, buffer *plain, buffer *key) {
    if (keyrace_facts.kind == KEYRACE_KEM) {
        reset(plain, keyrace_facts.other);
        reset(sealed, keyrace_facts.ciphertext);
    } else {
        reset(sealed, plain->size + keyrace_facts.other);
    }
    unsigned long long size = 0;
    int status = keyrace_seal(sealed->data, &size, plain->data, plain->size, key->data);
    return outcome(SEAL, status, sealed, size);
}

static const char *unseal(buffer *plain, buffer *sealed, buffer *key) {
    reset(plain, keyrace_facts.other + (keyrace_facts.kind == KEYRACE_KEM ? 0 : sealed->size));
    unsigned long long size = 0;
    int status = keyrace_open(plain->data, &size, sealed->data, sealed->size, key->data);
    return outcome(OPEN, status, plain, size);
}

static buffer *sealing_key(session *t) { return keyrace_facts.kind == KEYRACE_SIGNATURE ? &t->private_key : &t->public_key; }
static buffer *opening_key(session *t) { return keyrace_facts.kind == KEYRACE_SIGNATURE ? &t->public_key : &t->private_key; }

/* Set once the scheme has been seen to write over an input. */
static int overwrites_inputs;

/* These two give the scheme copies of their inputs, and note whether it changed them. */

static const char *seal_copies(buffer *sealed, buffer *plain, const buffer *given_key) {
    static buffer key, message;
    copy(&key, given_key);
    copy(&message, plain);
    const char *error = seal(sealed, keyrace_facts.kind == KEYRACE_KEM ? plain : &message, &key);
    if (!equal(&key, given_key)) overwrites_inputs = 1;
    return error;
}

static const char *unseal_copies(buffer *plain, const buffer *given_sealed, const buffer *given_key) {
    static buffer key, sealed;
    copy(&key, given_key);
    copy(&sealed, given_sealed);
    const char *error = unseal(plain, &sealed, &key);
    if (!equal(&key, given_key) || !equal(&sealed, given_sealed)) overwrites_inputs = 1;
    return error;
}
