/* Gives a library that was linked as a program room for its thread-local variables, on x86-64.
   Its instructions have their offsets from the thread pointer, and those of a program lead
   to keyrace's own. So this library, which loads that one, moves each offset to its own block.
   Whoever includes this has defined:

     SIZE, ALIGNMENT   of the block
     VALUES            its first bytes
     PLACES            the addresses of the offsets */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* This model puts the block at one offset in every thread. */
static __thread unsigned char block[SIZE] __attribute__((tls_model("initial-exec"), aligned(ALIGNMENT))) = {VALUES};

static void protect(uintptr_t place, int access) {
    uintptr_t page = place & -(uintptr_t)getpagesize();
    if (mprotect((void *)page, place + sizeof(int32_t) - page, access) != 0) abort();
}

__attribute__((constructor)) static void move_offsets(void) {
    static const uintptr_t places[] = {PLACES 0};
    uintptr_t thread;
    __asm__("mov %%fs:0, %0" : "=r"(thread));
    /* A program's block ends at the thread pointer. */
    int32_t distance = (uintptr_t)block + SIZE - thread;
    for (const uintptr_t *place = places; *place != 0; place++) {
        int32_t offset;
        memcpy(&offset, (void *)*place, sizeof offset);
        offset += distance;
        protect(*place, PROT_READ | PROT_WRITE);
        memcpy((void *)*place, &offset, sizeof offset);
        protect(*place, PROT_READ | PROT_EXEC);
    }
}
