// What the decoder needs beside itself to be a WebAssembly module: memory, and a way in for bytes.

#include <stdint.h>

#include "protocol/codec/slab.h"

#ifdef __wasm__

enum {
    PAGE_BYTES = 65536
};

void *malloc(size_t bytes);
void free(void *memory);
void *decoder_inbox(size_t bytes);

// Slabs only grow, and the module goes as a whole, so nothing is given back.
void *malloc(size_t bytes) {
    size_t first_page = __builtin_wasm_memory_grow(0, (bytes + PAGE_BYTES - 1) / PAGE_BYTES);
    return first_page == SIZE_MAX ? NULL : (void *)(first_page * PAGE_BYTES);
}

void free(void *memory) {
    (void)memory;
}

// Where the caller may put a frame of that size.
void *decoder_inbox(size_t bytes) {
    static slab inbox;
    return slab_reserve(&inbox, bytes, 1);
}

#endif
