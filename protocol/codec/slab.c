#include "protocol/codec/slab.h"

#include <stdint.h>

enum {
    LEAST_BYTES = 256
};

// The builtins need no C library, which WebAssembly lacks.
void *slab_reserve(slab *r, size_t count, size_t item_bytes) {
    if (count > SIZE_MAX / 4 / item_bytes)
        return NULL;
    if (r->items && count * item_bytes <= r->bytes)
        return r->items;
    size_t bytes = LEAST_BYTES;
    while (bytes < count * item_bytes)
        bytes *= 2;
    void *items = __builtin_malloc(bytes);
    if (!items)
        return NULL;
    if (r->items)
        __builtin_memcpy(items, r->items, r->bytes);
    __builtin_free(r->items);
    *r = (slab){items, bytes};
    return items;
}

void slab_clear(slab *r) {
    __builtin_free(r->items);
    *r = (slab){0};
}

void slab_swap(slab *a, slab *b) {
    slab kept = *a;
    *a = *b;
    *b = kept;
}
