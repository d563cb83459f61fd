/* randombytes, for a library that leaves it to its user. The bytes are the system's, read
   through a buffer for each thread, so that no user's own version would be quicker by much. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#ifdef __linux__
#define FILL(bytes, size) (getrandom(bytes, size, 0) == (ssize_t)(size))
#else
#define FILL(bytes, size) (arc4random_buf(bytes, size), 1)
#endif

struct buffer {
    size_t left;
    unsigned char bytes[4096];
};

/* A key, as thread-local variables have limits at a fixed address. */
static pthread_key_t buffer_key;
static pthread_once_t once = PTHREAD_ONCE_INIT;

static void make_key(void) {
    if (pthread_key_create(&buffer_key, free) != 0) abort();
}

static struct buffer *own_buffer(void) {
    pthread_once(&once, make_key);
    struct buffer *buffer = pthread_getspecific(buffer_key);
    if (buffer == NULL) {
        buffer = calloc(1, sizeof *buffer);
        if (buffer == NULL || pthread_setspecific(buffer_key, buffer) != 0) abort();
    }
    return buffer;
}

int RANDOMBYTES(unsigned char *out, size_t size) {
    struct buffer *buffer = own_buffer();
    while (size > 0) {
        if (buffer->left == 0) {
            /* A signal can cut a long read short. */
            int tries = 0;
            while (!FILL(buffer->bytes, sizeof buffer->bytes)) {
                if (++tries == 100) abort();
            }
            buffer->left = sizeof buffer->bytes;
        }
        size_t part = size < buffer->left ? size : buffer->left;
        buffer->left -= part;
        memcpy(out, buffer->bytes + buffer->left, part);
        out += part;
        size -= part;
    }
    return 0;
}
