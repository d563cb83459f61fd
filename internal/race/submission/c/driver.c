/* The main program around a submission. It speaks the protocol of docs/exec.md for one
   scheme, whatever a request calls it. Its signatures are NIST's signed messages. It has the
   optional requests memory and forget, and three that only a submission gets:

     api                  the kind, the name and the four sizes of keyrace_facts
     seed SEED            from now on, randomness is NIST's generator
     private SCHEME KEY   the private key

   The headers below are its parts, and each builds on those before it. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include <poll.h>
#include <pthread.h>
#include <signal.h>

#include "glue.h"
#include "random.h"

#include "buffer.h"
#include "wire.h"
#include "steps.h"
#include "timing.h"
#include "stack.h"
#include "heap.h"

/* Keys */

typedef struct key {
    struct key *next;
    long number;
    buffer private_key;
} key;

/* Returns the private key of a number, which is empty until keygen has made it. */
static buffer *private_key(const char *number) {
    static key *keys;
    for (key *k = keys; k != NULL; k = k->next) {
        if (k->number == atol(number)) return &k->private_key;
    }
    key *k = allocate_zeroed(sizeof *k);
    k->number = atol(number);
    k->next = keys;
    keys = k;
    return &k->private_key;
}

/* Each answer_ function gets the words after the scheme. It writes its reply and returns
   NULL, or returns what went wrong. */

static buffer given_key, given_sealed, given_message;

static const char *answer_keygen(const char *const words[]) {
    const char *error = make_keys(&scratch);
    if (error != NULL) return error;
    copy(private_key(words[0]), &scratch.private_key);
    send_ok(&scratch.public_key, NULL);
    return NULL;
}

static const char *answer_encaps(const char *const words[]) {
    decode(&given_key, words[0]);
    const char *error = seal_copies(&scratch.sealed, &scratch.plain, &given_key);
    if (error == NULL) send_ok(&scratch.plain, &scratch.sealed);
    return error;
}

static const char *seal_message(const buffer *key, const char *message) {
    decode(&given_message, message);
    const char *error = seal_copies(&scratch.sealed, &given_message, key);
    if (error == NULL) send_ok(&scratch.sealed, NULL);
    return error;
}

static const char *answer_encrypt(const char *const words[]) {
    decode(&given_key, words[0]);
    return seal_message(&given_key, words[1]);
}

static const char *answer_sign(const char *const words[]) { return seal_message(private_key(words[0]), words[1]); }

static const char *answer_decaps_or_decrypt(const char *const words[]) {
    decode(&given_sealed, words[1]);
    const char *error = unseal_copies(&opened, &given_sealed, private_key(words[0]));
    if (error == NULL) send_ok(&opened, NULL);
    return error;
}

static const char *answer_verify(const char *const words[]) {
    decode(&given_key, words[0]);
    decode(&given_message, words[1]);
    decode(&given_sealed, words[2]);
    const char *error = unseal_copies(&opened, &given_sealed, &given_key);
    if (error != NULL) return error;
    if (!equal(&opened, &given_message)) return "crypto_sign_open gave another message";
    send_ok(NULL, NULL);
    return NULL;
}

static const char *answer_private(const char *const words[]) {
    send_ok(private_key(words[0]), NULL);
    return NULL;
}

static const char *answer_forget(const char *const words[]) {
    buffer *forgotten = private_key(words[0]);
    free(forgotten->data);
    *forgotten = (buffer){NULL, 0, 0};
    send_ok(NULL, NULL);
    return NULL;
}

static const char *answer_time(const char *const words[]) {
    batch b;
    reading r;
    const char *error = prepare(&b, words);
    if (error == NULL) error = time_batch(&b, &r);
    if (error != NULL) return error;
    fprintf(replies, "ok wall=%lld cpu=%lld start=%lld queued=%lld sleeps=%lld", r.wall, r.cpu, r.start, r.queued, r.sleeps);
    return NULL;
}

/* Runs a batch, and sets *depth to the most stack that a call used, or to -1 if that went beyond the paint. */
static const char *run_on_painted_stack(const batch *b, long long *depth) {
    char *limit = paint_limit();
    const char *error = NULL;
    long long untimed = 0;
    char *top = paint_stack(limit);
    for (long call = 0; call < b->calls && error == NULL; call++) {
        begin_counted_call();
        error = b->op->run(b->pool, next_input(b, &untimed));
    }
    *depth = depth_reached(limit, top);
    if (deepest_used_page() < limit) *depth = -1;
    return error;
}

/* The op has been timed already, so our own buffers have their sizes, and allocate nothing. */
static const char *answer_memory(const char *const words[]) {
    batch b;
    const char *error = prepare(&b, words);
    if (error != NULL) return error;
    long long depth;
    memset(&heap, 0, sizeof heap);
    int counted = start_counting_heap();
    error = run_on_painted_stack(&b, &depth);
    if (counted) stop_counting_heap();
    /* Counting takes stack of its own. */
    if (error == NULL && (heap.allocations > 0 || depth < 0)) error = run_on_painted_stack(&b, &depth);
    if (error != NULL) return error;
    send_ok(NULL, NULL);
    if (depth >= 0) fprintf(replies, " stack=%lld", depth);
    if (counted) fprintf(replies, " heap=%llu allocs=%llu", heap.bytes, heap.allocations);
    if (counted && !heap.incomplete) fprintf(replies, " peak=%llu", heap.peak);
    return NULL;
}

static void answer_api(void) {
    fprintf(replies, "ok %d", keyrace_facts.kind);
    send_bytes((const unsigned char *)keyrace_facts.name, strlen(keyrace_facts.name));
    fprintf(replies, " %llu %llu %llu %llu", keyrace_facts.public_key, keyrace_facts.private_key, keyrace_facts.ciphertext, keyrace_facts.other);
}

static void answer_seed(const char *seed) {
    decode(&given_message, seed);
    keyrace_random_init(given_message.data, NULL);
    send_ok(NULL, NULL);
}

static const struct {
    const char *verb;
    const char *(*answer)(const char *const words[]);
} scheme_requests[] = {
    {"keygen", answer_keygen},   {"encaps", answer_encaps},   {"decaps", answer_decaps_or_decrypt},
    {"sign", answer_sign},       {"encrypt", answer_encrypt}, {"decrypt", answer_decaps_or_decrypt},
    {"verify", answer_verify},   {"time", answer_time},       {"memory", answer_memory},
    {"private", answer_private}, {"forget", answer_forget},
};

static void answer_about_scheme(const char *const words[]) {
    for (size_t i = 0; i < sizeof scheme_requests / sizeof *scheme_requests; i++) {
        if (!is(words[0], scheme_requests[i].verb)) continue;
        const char *error = scheme_requests[i].answer(words + 2);
        if (error != NULL) fprintf(replies, "error %s", error);
        return;
    }
    fputs("unknown", replies);
}

static void *serve(void *unused) {
    for (;;) {
        const char *words[MAX_WORDS];
        receive(words);
        if (is(words[0], "hello")) {
            fputs("ok protocol=1", replies);
        } else if (is(words[0], "api")) {
            answer_api();
        } else if (is(words[0], "seed")) {
            answer_seed(words[1]);
        } else {
            answer_about_scheme(words);
        }
        putc('\n', replies);
        fflush(replies);
    }
    return NULL;
}

static void report_exit(void) { fputs("the code called exit\n", stderr); }

int main(void) {
    signal(SIGINT, SIG_IGN); /* The parent decides when to stop. */
    atexit(report_exit);
    pthread_attr_t attributes;
    pthread_t server;
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstack(&attributes, make_stack(), STACK_BYTES) != 0 ||
        pthread_create(&server, &attributes, serve, NULL) != 0) {
        die("cannot start a thread with a large stack");
    }
    /* The end of the requests is the end of the parent, even in the middle of a call. */
    struct pollfd parent = {fileno(requests), POLLHUP, 0};
    while (poll(&parent, 1, -1) < 0) {}
    _exit(0);
}
