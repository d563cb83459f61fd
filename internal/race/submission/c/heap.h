/* Counts what a scheme takes from the C library's allocator, for driver.c.

   Every call of malloc and its kin goes through a slot that the loader has filled in. While
   driver.c counts, those slots point to the functions here. Afterwards they are as they
   were, so a timed call runs not one instruction more. That takes a 64-bit ELF system. */

static struct {
    /* bytes and allocations add up over all calls. peak is the most that one call held at once. */
    unsigned long long bytes, allocations, held, peak;
    /* incomplete is set if there were too many blocks to follow. */
    int incomplete;
    size_t block_count;
} heap;

/* Blocks that an earlier call left behind are not this call's. */
static void begin_counted_call(void) { heap.held = heap.block_count = 0; }

#if defined(__linux__) && defined(__LP64__)
#include <dlfcn.h>
#include <link.h>

/* Older C libraries have this only with -ldl. */
#pragma weak dlsym

enum { MAX_BLOCKS = 1 << 16, MAX_SLOTS = 1024 };

static struct {
    void *address;
    size_t size;
} blocks[MAX_BLOCKS];

static pthread_mutex_t heap_mutex = PTHREAD_MUTEX_INITIALIZER;

static void *note_allocation(void *address, size_t size) {
    if (address == NULL) return NULL;
    pthread_mutex_lock(&heap_mutex);
    heap.bytes += size;
    heap.allocations++;
    heap.held += size;
    if (heap.held > heap.peak) heap.peak = heap.held;
    if (heap.block_count < MAX_BLOCKS) {
        blocks[heap.block_count].address = address;
        blocks[heap.block_count].size = size;
        heap.block_count++;
    } else {
        heap.incomplete = 1;
    }
    pthread_mutex_unlock(&heap_mutex);
    return address;
}

static void note_release(void *address) {
    pthread_mutex_lock(&heap_mutex);
    /* The latest blocks are the likeliest to go. */
    for (size_t i = heap.block_count; i > 0; i--) {
        if (blocks[i - 1].address == address) {
            heap.held -= blocks[i - 1].size;
            heap.block_count--;
            blocks[i - 1] = blocks[heap.block_count];
            break;
        }
    }
    pthread_mutex_unlock(&heap_mutex);
}

static void *(*real_malloc)(size_t);
static void *(*real_calloc)(size_t, size_t);
static void *(*real_realloc)(void *, size_t);
static void *(*real_aligned_alloc)(size_t, size_t);
static void *(*real_memalign)(size_t, size_t);
static int (*real_posix_memalign)(void **, size_t, size_t);
static void (*real_free)(void *);

static void *counted_malloc(size_t size) { return note_allocation(real_malloc(size), size); }
static void *counted_calloc(size_t count, size_t size) { return note_allocation(real_calloc(count, size), count * size); }
static void *counted_aligned_alloc(size_t alignment, size_t size) { return note_allocation(real_aligned_alloc(alignment, size), size); }
static void *counted_memalign(size_t alignment, size_t size) { return note_allocation(real_memalign(alignment, size), size); }

static void *counted_realloc(void *address, size_t size) {
    note_release(address);
    return note_allocation(real_realloc(address, size), size);
}

static int counted_posix_memalign(void **address, size_t alignment, size_t size) {
    int status = real_posix_memalign(address, alignment, size);
    if (status == 0) note_allocation(*address, size);
    return status;
}

static void counted_free(void *address) {
    note_release(address);
    real_free(address);
}

#define COUNTED(name) {#name, (void **)&real_##name, (void *)counted_##name}

static const struct {
    const char *name;
    void **real, *counted;
} allocator[] = {
    COUNTED(malloc), COUNTED(calloc), COUNTED(realloc), COUNTED(aligned_alloc), COUNTED(memalign), COUNTED(posix_memalign), COUNTED(free),
};

enum { ALLOCATOR_FUNCTIONS = sizeof allocator / sizeof *allocator };

static struct {
    void **address, *saved;
    int function;
} slots[MAX_SLOTS];
static int slot_count;

/* Returns an entry of an object's dynamic section, or 0. */
static uintptr_t dynamic_value(const Elf64_Dyn *dynamic, Elf64_Sxword tag) {
    while (dynamic->d_tag != DT_NULL && dynamic->d_tag != tag) dynamic++;
    return dynamic->d_tag == tag ? dynamic->d_un.d_val : 0;
}

/* Some loaders have added the object's base to such an entry, and some have not. */
static const void *dynamic_table(const Elf64_Dyn *dynamic, Elf64_Sxword tag, uintptr_t base) {
    uintptr_t address = dynamic_value(dynamic, tag);
    return (const void *)(address < base ? base + address : address);
}

static void find_slots_in(const Elf64_Dyn *dynamic, uintptr_t base, Elf64_Sxword table_tag, Elf64_Sxword size_tag) {
    const Elf64_Sym *symbols = dynamic_table(dynamic, DT_SYMTAB, base);
    const char *names = dynamic_table(dynamic, DT_STRTAB, base);
    const Elf64_Rela *relocations = dynamic_table(dynamic, table_tag, base);
    size_t count = dynamic_value(dynamic, size_tag) / sizeof *relocations;
    for (size_t i = 0; i < count; i++) {
        const char *name = names + symbols[ELF64_R_SYM(relocations[i].r_info)].st_name;
        for (int function = 0; function < ALLOCATOR_FUNCTIONS && slot_count < MAX_SLOTS; function++) {
            if (!is(name, allocator[function].name)) continue;
            slots[slot_count].address = (void **)(base + relocations[i].r_offset);
            slots[slot_count].function = function;
            slot_count++;
        }
    }
}

static int find_slots(struct dl_phdr_info *object, size_t size, void *unused) {
    for (int i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type != PT_DYNAMIC) continue;
        const Elf64_Dyn *dynamic = (const Elf64_Dyn *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
        find_slots_in(dynamic, object->dlpi_addr, DT_JMPREL, DT_PLTRELSZ);
        find_slots_in(dynamic, object->dlpi_addr, DT_RELA, DT_RELASZ);
    }
    /* The program comes first, and it calls free. If it has no slot for that, the allocator is linked into it. */
    return slot_count == 0;
}

/* Returns whether the heap can be counted. */
static int start_counting_heap(void) {
    slot_count = 0;
    if (dlsym == NULL) return 0;
    for (int i = 0; i < ALLOCATOR_FUNCTIONS; i++) {
        *allocator[i].real = dlsym(RTLD_NEXT, allocator[i].name);
        if (*allocator[i].real == NULL) return 0;
    }
    dl_iterate_phdr(find_slots, NULL);
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (int i = 0; i < slot_count; i++) {
        slots[i].saved = *slots[i].address;
        if (mprotect((void *)((uintptr_t)slots[i].address & -page), page, PROT_READ | PROT_WRITE) != 0) return 0;
    }
    for (int i = 0; i < slot_count; i++) *slots[i].address = allocator[slots[i].function].counted;
    return slot_count > 0;
}

static void stop_counting_heap(void) {
    for (int i = 0; i < slot_count; i++) *slots[i].address = slots[i].saved;
}
#else
static int start_counting_heap(void) { return 0; }
static void stop_counting_heap(void) {}
#endif
