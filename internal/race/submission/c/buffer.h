/* Byte strings for driver.c. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* After each buffer, for code that reads or writes a little too far. */
enum { PADDING = 4096 };

typedef struct {
    unsigned char *data;
    size_t size, capacity;
} buffer;

static void die(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    _exit(3);
}

static void *allocate_zeroed(size_t size) {
    void *data;
    /* The bytes are aligned for any vector instruction. */
    if (posix_memalign(&data, 64, size) != 0) die("out of memory");
    return memset(data, 0, size);
}

/* Resizes b and zeroes it, because some schemes' output depends on what the buffer held. */
static void reset(buffer *b, size_t size) {
    if (b->data == NULL || b->capacity < size) {
        free(b->data);
        b->data = allocate_zeroed(size + PADDING);
        b->capacity = size;
    }
    memset(b->data, 0, size);
    b->size = size;
}

static void copy(buffer *to, const buffer *from) {
    reset(to, from->size);
    if (from->size > 0) memcpy(to->data, from->data, from->size);
}

static int equal(const buffer *a, const buffer *b) {
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}
