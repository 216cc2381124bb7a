// Memory for a list that is filled anew for each frame. A zeroed one is empty.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct slab {
    void *items;
    size_t bytes;
} slab;

// Keeps what it held, and returns the items, or NULL when there is no memory. It grows by doubling,
// so that even an allocator that never frees wastes at most half.
void *slab_reserve(slab *r, size_t count, size_t item_bytes);
void slab_clear(slab *r);
void slab_swap(slab *a, slab *b);
