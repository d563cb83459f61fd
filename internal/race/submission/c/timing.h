/* The ops that driver.c times, their inputs, and the clocks. */
#include <sys/resource.h>
#include <time.h>

/* Times are in nanoseconds. */
static long long now(clockid_t clock) {
    struct timespec t = {0, 0};
    clock_gettime(clock, &t);
    return (long long)t.tv_sec * 1000000000 + t.tv_nsec;
}

/* Inputs. The limits are those of package rotation. */

enum { MAX_INPUTS = 16, FILL_TIME = 40000000, SLOW_INPUT_TIME = 1000000000 };

/* A pool has the inputs for one size of message. */
typedef struct pool {
    struct pool *next;
    /* message is what is signed or encrypted next. */
    buffer message;
    session inputs[MAX_INPUTS];
    int count, turn;
} pool;

static session scratch;
static buffer opened;

static const char disagreement[] = "the two sides disagree";

static pool *pool_for(size_t message_bytes) {
    static pool *pools;
    for (pool *p = pools; p != NULL; p = p->next) {
        if (p->message.size == message_bytes) return p;
    }
    pool *p = allocate_zeroed(sizeof *p);
    reset(&p->message, message_bytes);
    p->next = pools;
    pools = p;
    return p;
}

/* Each signature gets a new message, as the number of tries can depend on it. */
static buffer *next_message(pool *p) {
    for (size_t i = 0; i < p->message.size; i++) {
        p->message.data[i]++;
        if (p->message.data[i] != 0) break;
    }
    return &p->message;
}

static const char *add_input(pool *p) {
    session *t = &p->inputs[p->count];
    copy(&t->plain, next_message(p));
    const char *error = make_keys(t);
    if (error == NULL) error = seal_copies(&t->sealed, &t->plain, sealing_key(t));
    if (error == NULL) error = unseal_copies(&opened, &t->sealed, opening_key(t));
    if (error == NULL && !equal(&opened, &t->plain)) error = disagreement;
    if (error == NULL) p->count++;
    return error;
}

static const char *fill(pool *p) {
    if (p->count > 0) return NULL;
    long long start = now(CLOCK_MONOTONIC);
    const char *error = add_input(p);
    if (now(CLOCK_MONOTONIC) - start >= SLOW_INPUT_TIME) return error;
    while (error == NULL && p->count < MAX_INPUTS) {
        error = add_input(p);
        if (now(CLOCK_MONOTONIC) - start >= FILL_TIME) break;
    }
    return error;
}

/* Ops */

static const char *run_keygen(pool *unused, session *none) { return make_keys(&scratch); }

static const char *run_seal(pool *p, session *t) {
    return seal(&scratch.sealed, keyrace_facts.kind == KEYRACE_KEM ? &scratch.plain : next_message(p), sealing_key(t));
}

static const char *run_open(pool *unused, session *t) {
    const char *error = unseal(&opened, &t->sealed, opening_key(t));
    if (error != NULL) return error;
    return equal(&opened, &t->plain) ? NULL : disagreement;
}

static const char *run_keygen_and_seal(pool *p, session *none) {
    const char *error = make_keys(&scratch);
    if (error != NULL) return error;
    return run_seal(p, &scratch);
}

static const char *run_exchange(pool *p, session *none) {
    const char *error = run_keygen_and_seal(p, none);
    if (error != NULL) return error;
    return run_open(p, &scratch);
}

typedef struct {
    const char *name;
    const char *(*run)(pool *, session *);
    int takes_input;
} op;

/* A private key is never anything but bytes, so decaps-stored is decaps. */
static const op ops[] = {
    {"keygen", run_keygen, 0}, {"exchange", run_exchange, 0}, {"keygen-sign", run_keygen_and_seal, 0},
    {"encaps", run_seal, 1},   {"encrypt", run_seal, 1},      {"sign", run_seal, 1},
    {"decaps", run_open, 1},   {"decrypt", run_open, 1},      {"verify", run_open, 1},
    {"decaps-stored", run_open, 1},
};

/* A batch is so many calls of an op. */
typedef struct {
    const op *op;
    pool *pool;
    long calls;
} batch;

/* Reads the words OP CALLS MESSAGE-BYTES, and makes the inputs. */
static const char *prepare(batch *b, const char *const words[3]) {
    b->op = NULL;
    for (size_t i = 0; i < sizeof ops / sizeof *ops; i++) {
        if (is(words[0], ops[i].name)) b->op = &ops[i];
    }
    if (b->op == NULL) return "the wrapper has no such op";
    b->calls = atol(words[1]);
    b->pool = pool_for((size_t)atol(words[2]));
    return b->op->takes_input ? fill(b->pool) : NULL;
}

/* Returns the input whose turn it is, and adds the time that copying it took to *untimed. */
static session *next_input(const batch *b, long long *untimed) {
    static session fresh;
    if (!b->op->takes_input) return NULL;
    pool *p = b->pool;
    p->turn++;
    if (p->turn >= p->count) p->turn = 0;
    session *t = &p->inputs[p->turn];
    if (!overwrites_inputs) return t;
    long long paused = now(CLOCK_THREAD_CPUTIME_ID);
    copy(&fresh.public_key, &t->public_key);
    copy(&fresh.private_key, &t->private_key);
    copy(&fresh.sealed, &t->sealed);
    copy(&fresh.plain, &t->plain);
    *untimed += now(CLOCK_THREAD_CPUTIME_ID) - paused;
    return &fresh;
}

/* Readings */

/* queued is how long the thread was ready to run but had no core, and sleeps how often
   the process gave a core up. */
typedef struct {
    long long start, wall, cpu, queued, sleeps;
} reading;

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

static const char *time_batch(const batch *b, reading *r) {
    const char *error = NULL;
    long long untimed = 0;
    long long queued = queued_so_far();
    long long sleeps = sleeps_so_far();
    r->start = now(CLOCK_MONOTONIC);
    long long cpu = now(CLOCK_THREAD_CPUTIME_ID);
    for (long call = 0; call < b->calls && error == NULL; call++) error = b->op->run(b->pool, next_input(b, &untimed));
    r->cpu = now(CLOCK_THREAD_CPUTIME_ID) - cpu - untimed;
    r->wall = now(CLOCK_MONOTONIC) - r->start - untimed;
    r->sleeps = sleeps_so_far() - sleeps;
    r->queued = queued_so_far() - queued;
    return error;
}
