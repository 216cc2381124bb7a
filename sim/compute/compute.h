// Buffers, and batches of kernel runs on them. This is all that a solver knows of a device.
#pragma once

#include "sim/compute/device.h"
#include "sim/compute/kernel.h"

// Memory

typedef struct buffer buffer;

// Buffers that are allocated and freed together.
typedef struct arena arena;

arena *arena_create(device *d);
void arena_destroy(arena *a);
// Plans a buffer, which may be used once the arena is committed.
buffer *arena_buffer(arena *a, size_t count, size_t item_bytes);
// The same, for one whose halves can also serve as buffers. A run may not write one that overlaps
// another of its own.
buffer *arena_halved_buffer(arena *a, size_t count, size_t item_bytes);
buffer *buffer_half(buffer *whole, int which);
// Says that every step will go through nearly all of it, so that it is worth huge pages.
void arena_expect_full_use(arena *a);
// Allocates the buffers, filled with zeros, or refuses before touching any memory.
bool arena_commit(arena *a, fault *f);

// Batches

// Uploads, then runs in order, then downloads. Each sees all that came before it.
typedef struct batch batch;

batch *batch_create(void);
void batch_destroy(batch *b);
void batch_clear(batch *b);

// The host's memory must stay as it is until the batch has been submitted.
void batch_upload(batch *b, buffer *target, const void *source, size_t bytes);
void batch_download(batch *b, buffer *source, void *target, size_t bytes);

// Runs a kernel over `width` by `height` items. The buffers follow, by name. Takes a copy of the
// parameters.
#define RUN(b, name, width, height, params, ...)                                                   \
    batch_run(b, &name##_kernel, width, height, (const name##_params_type *){params},              \
              &(name##_buffers){__VA_ARGS__})
void batch_run(batch *b, const kernel *k, int width, int height, const void *params,
               const void *buffers);

// Why a batch could not be recorded, which has left it empty; or NULL.
const fault *batch_failure(const batch *b);

// A buffer for a list that may grow. It starts small, in an arena, and moves out when it must.
typedef struct store {
    buffer *buffer;
    size_t item_bytes;
    device *device;
    buffer *first;
    arena *own;
} store;

store store_create(arena *a, size_t count, size_t item_bytes);
void store_destroy(store *s);
// These lose what it held, so no run that is still to come may have been recorded with it. Where
// there is no memory, they fail the batch.
void store_reserve(store *s, size_t count, batch *b);
// Gives back what it has grown by, if it has room for more than `count`.
void store_trim(store *s, size_t count);
void store_upload(store *s, const void *items, size_t count, batch *b);

// Carries out batches that share no buffer, side by side, and waits for them.
bool device_submit(device *d, batch *const *batches, size_t count, fault *f);

// These copy a buffer, of any size, through a bounded amount of staging memory. The caller frees
// what they return.
void *buffer_copy_out(device *d, buffer *source, fault *f);
void *buffer_copy_first(device *d, buffer *source, size_t bytes, fault *f);
bool buffer_copy_to(device *d, buffer *source, void *target, size_t bytes, fault *f);
bool buffer_copy_in(device *d, buffer *target, const void *source, size_t bytes, fault *f);
