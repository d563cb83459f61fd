/* The stack on which driver.c runs a scheme, and the measurement of its depth: the
   unused part is painted before a call, and searched afterwards for a word that changed. */
#include <stdint.h>
#include <sys/mman.h>

enum {
    STACK_BYTES = 256 << 20, /* some schemes keep whole keys on the stack */
    GUARD_BYTES = 1 << 20,   /* below it, so that an overflow is a crash */
    PAINT_RESERVE = 64 << 10, /* painted beyond the deepest page that was ever used */
    PAINT_MARGIN = 64,        /* left unpainted, for the frame of the function that paints */
    SMALLEST_PAGE = 4096
};

static const uint32_t paint = 0xa5c35a3c;

static char *stack_bottom;

static void *make_stack(void) {
    char *memory = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, GUARD_BYTES, PROT_NONE) != 0) die("cannot make a large stack");
#ifdef MADV_NOHUGEPAGE
    madvise(memory, GUARD_BYTES + STACK_BYTES, MADV_NOHUGEPAGE); /* as for any thread's stack */
#endif
    stack_bottom = memory + GUARD_BYTES;
    return stack_bottom;
}

/* Returns the lowest page of the stack that has been used. Painting all of it would
   take 256 MB of memory, and painting a fixed part would miss a frame that reaches past that. */
static char *deepest_used_page(void) {
    static unsigned char resident[STACK_BYTES / SMALLEST_PAGE];
    size_t page = (size_t)sysconf(_SC_PAGESIZE), unused = 0;
    if (mincore(stack_bottom, STACK_BYTES, (void *)resident) != 0) return stack_bottom;
    while (unused < STACK_BYTES / page - 1 && !(resident[unused] & 1)) unused++;
    return stack_bottom + unused * page;
}

/* Returns where painting should begin. */
static char *paint_limit(void) {
    char *used = deepest_used_page();
    return used - stack_bottom > PAINT_RESERVE ? used - PAINT_RESERVE : stack_bottom;
}

/* Paints from limit up to the caller's frame, and returns where that frame ends. */
__attribute__((noinline, no_sanitize_address)) static char *paint_stack(char *limit) {
    char *top = __builtin_frame_address(0);
    /* volatile keeps the compiler from making a call of this, whose frame would be painted over. */
    for (volatile uint32_t *word = (uint32_t *)limit; (char *)word < top - PAINT_MARGIN; word++) *word = paint;
    return top;
}

__attribute__((noinline, no_sanitize_address)) static long long depth_reached(char *limit, char *top) {
    const volatile uint32_t *word = (uint32_t *)limit;
    while ((char *)word < top - PAINT_MARGIN && *word == paint) word++;
    return top - (char *)word;
}
