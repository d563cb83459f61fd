/* The lines of the protocol, for driver.c. */
#include <fcntl.h>

static FILE *requests, *replies;

/* Runs before any constructor of the scheme's, which may print. */
__attribute__((constructor(101))) static void claim_pipes(void) {
    requests = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "rb");
    replies = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "wb");
    int null = open("/dev/null", O_RDWR);
    if (!requests || !replies || dup2(null, STDIN_FILENO) < 0 || dup2(null, STDOUT_FILENO) < 0) die("cannot move the pipes");
}

enum { MAX_WORDS = 5 };

/* Reads a request. Words that it lacks are empty. They stay valid until the next call. */
static void receive(const char *words[MAX_WORDS]) {
    static char *line;
    static size_t capacity;
    if (getline(&line, &capacity, requests) < 0) _exit(0);
    char *rest = line;
    for (int i = 0; i < MAX_WORDS; i++) {
        const char *word = strsep(&rest, " \n");
        words[i] = word != NULL ? word : "";
    }
}

static int is(const char *word, const char *text) { return strcmp(word, text) == 0; }

static int hex_value(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

/* The word for no bytes, "-", is too short to hold any. */
static void decode(buffer *to, const char *hex) {
    reset(to, strlen(hex) / 2);
    for (size_t i = 0; i < to->size; i++) to->data[i] = (unsigned char)(hex_value(hex[2 * i]) << 4 | hex_value(hex[2 * i + 1]));
}

/* Adds a word to the reply. */
static void send_bytes(const unsigned char *data, size_t size) {
    static const char digits[] = "0123456789abcdef";
    fputs(size > 0 ? " " : " -", replies);
    for (size_t i = 0; i < size; i++) {
        putc_unlocked(digits[data[i] >> 4], replies);
        putc_unlocked(digits[data[i] & 15], replies);
    }
}

/* Begins the reply to a request that succeeded. Either result may be NULL. */
static void send_ok(const buffer *first, const buffer *second) {
    fputs("ok", replies);
    if (first != NULL) send_bytes(first->data, first->size);
    if (second != NULL) send_bytes(second->data, second->size);
}
