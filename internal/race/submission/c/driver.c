/* The main program around a submission. It answers requests, framed as package child
   describes. Keys stay with the parent, which sends them with each request.

     describe                             kind, name, and the four sizes of keyrace_facts
     seed SEED                            (from now on, randomness is NIST's generator)
     keygen                               public key, private key
     seal KEY MESSAGE                     sealed, and a KEM's secret or else the message
     open KEY SEALED                      secret or message
     keep PUBLIC PRIVATE SEALED PLAIN     (adds to the inputs over which timing rotates)
     time keygen|seal|open|exchange N     the five numbers of a reading, with spaces between */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "glue.h"
#include "random.h"

enum {
    MAX_FIELDS = 8,
    MAX_KEPT = 16,         /* the most inputs that package rotation puts in a pool */
    PADDING = 4096,        /* after each buffer, for code that reads or writes a little too far */
    STACK_BYTES = 256 << 20 /* some schemes keep whole keys on the stack */
};

/* Buffers */

typedef struct {
    unsigned char *data;
    size_t size, capacity;
} buffer;

static void die(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    _exit(3);
}

/* Resizes b and zeroes it, because some schemes' output depends on what the buffer
   held. The bytes are aligned for any vector instruction. */
static void reset(buffer *b, size_t size) {
    if (b->data == NULL || b->capacity < size) {
        void *data;
        free(b->data);
        if (posix_memalign(&data, 64, size + PADDING) != 0) die("out of memory");
        b->data = memset(data, 0, size + PADDING);
        b->capacity = size;
    }
    memset(b->data, 0, size);
    b->size = size;
}

static void copy(buffer *to, const buffer *from) {
    reset(to, from->size);
    memcpy(to->data, from->data, from->size);
}

static int equal(const buffer *a, const buffer *b) {
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

static int is_word(const buffer *field, const char *word) { return strcmp((const char *)field->data, word) == 0; }

/* The three steps. Each returns NULL, or what went wrong. */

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

/* Timing */

static session kept[MAX_KEPT], scratch;
static int kept_count;
static buffer opened;
/* Set once the scheme has been seen to write over an input. */
static int overwrites_inputs;

static const char *time_keygen(session *unused) { return make_keys(&scratch); }

static const char *time_seal(session *t) {
    static uint32_t serial;
    if (keyrace_facts.kind != KEYRACE_KEM) {
        /* A new message each time, as the number of tries can depend on it. */
        copy(&scratch.plain, &t->plain);
        serial++;
        memcpy(scratch.plain.data, &serial, sizeof serial);
    }
    return seal(&scratch.sealed, &scratch.plain, keyrace_facts.kind == KEYRACE_SIGNATURE ? &t->private_key : &t->public_key);
}

static const char *time_open(session *t) {
    const char *error = unseal(&opened, &t->sealed, keyrace_facts.kind == KEYRACE_SIGNATURE ? &t->public_key : &t->private_key);
    if (error != NULL) return error;
    if (!equal(&opened, &t->plain)) return "the two sides disagree";
    return NULL;
}

static const char *time_exchange(session *unused) {
    const char *error = make_keys(&scratch);
    if (error != NULL) return error;
    error = time_seal(&scratch);
    if (error != NULL) return error;
    return time_open(&scratch);
}

typedef const char *timed_op(session *);

static timed_op *op_named(const buffer *name) {
    if (is_word(name, "keygen")) return time_keygen;
    if (is_word(name, "seal")) return time_seal;
    if (is_word(name, "open")) return time_open;
    return time_exchange;
}

/* Times are in nanoseconds. queued is how long the thread was ready to run but had no
   core, and sleeps how often the process gave a core up. */
typedef struct {
    long long start, wall, cpu, queued, sleeps;
} reading;

static long long now(clockid_t clock) {
    struct timespec t = {0, 0};
    clock_gettime(clock, &t);
    return (long long)t.tv_sec * 1000000000 + t.tv_nsec;
}

/* Returns 0 on systems other than Linux, which do not count this. */
static long long queued_so_far(void) {
    long long queued = 0;
    FILE *file = fopen("/proc/thread-self/schedstat", "r");
    if (file == NULL) return 0;
    if (fscanf(file, "%*s %lld", &queued) != 1) queued = 0;
    fclose(file);
    return queued;
}

static long long sleeps_so_far(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_nvcsw : 0;
}

static void copy_session(session *to, const session *from) {
    copy(&to->public_key, &from->public_key);
    copy(&to->private_key, &from->private_key);
    copy(&to->sealed, &from->sealed);
    copy(&to->plain, &from->plain);
}

static const char *time_batch(const buffer *step, long n, reading *r) {
    static int next;
    static session fresh;
    timed_op *op = op_named(step);
    int restore = overwrites_inputs && (op == time_seal || op == time_open);
    const char *error = NULL;
    long long untimed = 0;
    long long queued = queued_so_far();
    long long sleeps = sleeps_so_far();
    r->start = now(CLOCK_MONOTONIC);
    long long cpu = now(CLOCK_THREAD_CPUTIME_ID);
    for (; n > 0 && error == NULL; n--) {
        next++;
        if (next >= kept_count) next = 0;
        if (restore) {
            long long paused = now(CLOCK_THREAD_CPUTIME_ID);
            copy_session(&fresh, &kept[next]);
            untimed += now(CLOCK_THREAD_CPUTIME_ID) - paused;
        }
        error = op(restore ? &fresh : &kept[next]);
    }
    r->cpu = now(CLOCK_THREAD_CPUTIME_ID) - cpu - untimed;
    r->wall = now(CLOCK_MONOTONIC) - r->start - untimed;
    r->sleeps = sleeps_so_far() - sleeps;
    r->queued = queued_so_far() - queued;
    return error;
}

/* Messages */

static FILE *requests, *replies;

static void receive(void *data, size_t size) {
    if (fread(data, 1, size, requests) != size) _exit(0);
}

static size_t receive_length(void) {
    unsigned char b[4];
    receive(b, sizeof b);
    return b[0] | b[1] << 8 | b[2] << 16 | (size_t)b[3] << 24;
}

static void send_length(size_t length) {
    for (int shift = 0; shift < 32; shift += 8) putc((int)(length >> shift & 0xff), replies);
}

static void send_field(const void *data, size_t size) {
    send_length(size);
    fwrite(data, 1, size, replies);
}

static void send_buffer(const buffer *b) { send_field(b->data, b->size); }

static void send_number(unsigned long long number) {
    char text[24];
    send_field(text, (size_t)snprintf(text, sizeof text, "%llu", number));
}

/* Begins the reply to a request that succeeded. The given number of results must follow. */
static void begin_reply(int results) {
    send_length(1 + results);
    send_field("", 0);
}

static void send_error(const char *error) {
    send_length(1);
    send_field(error, strlen(error));
}

static void answer_describe(void) {
    begin_reply(6);
    send_number(keyrace_facts.kind);
    send_field(keyrace_facts.name, strlen(keyrace_facts.name));
    send_number(keyrace_facts.public_key);
    send_number(keyrace_facts.private_key);
    send_number(keyrace_facts.ciphertext);
    send_number(keyrace_facts.other);
}

/* The next four send their reply and return NULL, or return what went wrong. */

static const char *answer_keygen(void) {
    const char *error = make_keys(&scratch);
    if (error != NULL) return error;
    begin_reply(2);
    send_buffer(&scratch.public_key);
    send_buffer(&scratch.private_key);
    return NULL;
}

static const char *answer_seal(const buffer *given_key, const buffer *message) {
    static buffer key;
    copy(&key, given_key);
    copy(&scratch.plain, message);
    const char *error = seal(&scratch.sealed, &scratch.plain, &key);
    if (!equal(&key, given_key)) overwrites_inputs = 1;
    if (error != NULL) return error;
    begin_reply(2);
    send_buffer(&scratch.sealed);
    send_buffer(keyrace_facts.kind == KEYRACE_KEM ? &scratch.plain : message);
    return NULL;
}

static const char *answer_open(const buffer *given_key, const buffer *sealed) {
    static buffer key;
    copy(&key, given_key);
    copy(&scratch.sealed, sealed);
    const char *error = unseal(&opened, &scratch.sealed, &key);
    if (!equal(&key, given_key) || !equal(&scratch.sealed, sealed)) overwrites_inputs = 1;
    if (error != NULL) return error;
    begin_reply(1);
    send_buffer(&opened);
    return NULL;
}

static const char *answer_time(const buffer *step, const buffer *count) {
    reading r;
    const char *error = time_batch(step, atol((const char *)count->data), &r);
    if (error != NULL) return error;
    char text[128];
    int length = snprintf(text, sizeof text, "%lld %lld %lld %lld %lld", r.start, r.wall, r.cpu, r.queued, r.sleeps);
    begin_reply(1);
    send_field(text, (size_t)length);
    return NULL;
}

static void answer(const buffer *fields) {
    const buffer *verb = &fields[0];
    const char *error = NULL;
    if (is_word(verb, "describe")) {
        answer_describe();
    } else if (is_word(verb, "seed")) {
        keyrace_random_init(fields[1].data, NULL);
        begin_reply(0);
    } else if (is_word(verb, "keygen")) {
        error = answer_keygen();
    } else if (is_word(verb, "seal")) {
        error = answer_seal(&fields[1], &fields[2]);
    } else if (is_word(verb, "open")) {
        error = answer_open(&fields[1], &fields[2]);
    } else if (is_word(verb, "keep") && kept_count < MAX_KEPT) {
        session given = {fields[1], fields[2], fields[3], fields[4]};
        copy_session(&kept[kept_count], &given);
        kept_count++;
        begin_reply(0);
    } else if (is_word(verb, "time")) {
        error = answer_time(&fields[1], &fields[2]);
    } else {
        error = "the wrapper cannot do what it was asked";
    }
    if (error != NULL) send_error(error);
}

static void *serve(void *unused) {
    static buffer fields[MAX_FIELDS];
    for (;;) {
        size_t count = receive_length();
        if (count == 0 || count > MAX_FIELDS) die("a request is garbled");
        for (size_t i = 0; i < count; i++) {
            size_t size = receive_length();
            reset(&fields[i], size + 1); /* with a zero byte at the end */
            fields[i].size = size;
            receive(fields[i].data, size);
        }
        answer(fields);
        fflush(replies);
    }
}

static void report_exit(void) { fputs("the code called exit\n", stderr); }

/* Runs before any constructor of the scheme's, which may print. */
__attribute__((constructor(101))) static void claim_pipes(void) {
    requests = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "rb");
    replies = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "wb");
    int null = open("/dev/null", O_RDWR);
    if (!requests || !replies || dup2(null, STDIN_FILENO) < 0 || dup2(null, STDOUT_FILENO) < 0) die("cannot move the pipes");
}

int main(void) {
    signal(SIGINT, SIG_IGN); /* The parent decides when to stop. */
    atexit(report_exit);
    pthread_attr_t attributes;
    pthread_t server;
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstacksize(&attributes, STACK_BYTES) != 0 ||
        pthread_create(&server, &attributes, serve, NULL) != 0) {
        die("cannot start a thread with a large stack");
    }
    /* The end of the requests is the end of the parent, even in the middle of a call. */
    struct pollfd parent = {fileno(requests), POLLHUP, 0};
    while (poll(&parent, 1, -1) < 0) {}
    _exit(0);
}
