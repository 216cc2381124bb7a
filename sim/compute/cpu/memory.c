// An arena is one mapping, whose pages cost nothing until they are written. Huge ones speed a pass
// through a dozen buffers, but would make spare capacity resident.

#include "sim/compute/cpu/memory.h"

#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) (void)0
#endif

// Before and after each buffer, for a sanitiser to guard. It keeps them on cache lines.
enum {
    GAP_BYTES = 1024 + 64
};

static size_t mapped_bytes(const arena *a) {
    size_t bytes = GAP_BYTES;
    for (size_t i = 0; i < a->buffer_count; i++)
        bytes += a->buffers[i].whole ? 0 : a->buffers[i].bytes + GAP_BYTES;
    return bytes;
}

bool cpu_allocate(device *d, arena *a, fault *f) {
    (void)d;
    size_t bytes = mapped_bytes(a);
    char *next = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (next == MAP_FAILED)
        return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory for the world");
    a->handle = next;
    if (a->is_fully_used)
        madvise(next, bytes, MADV_HUGEPAGE);

    for (size_t i = 0; i < a->buffer_count; i++) {
        buffer *b = &a->buffers[i];
        if (b->whole) {
            b->handle = (char *)b->whole->handle + b->first_byte;
            continue;
        }
        ASAN_POISON_MEMORY_REGION(next, GAP_BYTES);
        b->handle = next + GAP_BYTES;
        next += GAP_BYTES + b->bytes;
    }
    ASAN_POISON_MEMORY_REGION(next, GAP_BYTES);
    return true;
}

void cpu_release(device *d, arena *a) {
    (void)d;
    if (!a->handle)
        return;
    ASAN_UNPOISON_MEMORY_REGION(a->handle, mapped_bytes(a));
    munmap(a->handle, mapped_bytes(a));
}
