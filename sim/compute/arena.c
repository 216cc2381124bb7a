#include <stdlib.h>

#include "sim/compute/backend.h"

enum {
    HALF_ALIGNMENT = 256 // The most that Vulkan may ask of where a storage buffer starts.
};

// The rest of a device's memory is for staging, frames on their way out, and other programs.
static const double usable_share = 0.75;
static const double megabyte = 1e6;

arena *arena_create(device *d) {
    arena *a = allocate(1, sizeof *a);
    a->device = d;
    return a;
}

void arena_destroy(arena *a) {
    if (!a)
        return;
    if (a->committed_bytes) {
        a->device->ops->release(a->device, a);
        a->device->used_bytes -= a->committed_bytes;
    }
    free(a);
}

buffer *arena_buffer(arena *a, size_t count, size_t item_bytes) {
    CHECK(!a->committed_bytes && a->buffer_count < ARENA_MAX_BUFFERS && count > 0);
    buffer *planned = &a->buffers[a->buffer_count++];
    planned->bytes = (count * item_bytes + 63) / 64 * 64;
    return planned;
}

buffer *arena_halved_buffer(arena *a, size_t count, size_t item_bytes) {
    size_t blocks = (count * item_bytes / 2 + HALF_ALIGNMENT - 1) / HALF_ALIGNMENT;
    buffer *whole = arena_buffer(a, 2 * blocks, HALF_ALIGNMENT);
    for (size_t i = 0; i < 2; i++) {
        buffer *half = arena_buffer(a, blocks, HALF_ALIGNMENT);
        half->whole = whole;
        half->first_byte = i * half->bytes;
    }
    return whole;
}

buffer *buffer_half(buffer *whole, int which) {
    CHECK(whole[1 + which].whole == whole);
    return &whole[1 + which];
}

void arena_expect_full_use(arena *a) {
    a->is_fully_used = true;
}

static double usable_bytes(const device *d) {
    double spare = usable_share * (double)d->info.memory_bytes;
    return d->max_world_bytes > 0 && d->max_world_bytes < spare ? d->max_world_bytes : spare;
}

double device_used_share(const device *d) {
    return (double)d->used_bytes / usable_bytes(d);
}

bool arena_commit(arena *a, fault *f) {
    device *d = a->device;
    uint64_t total_bytes = 0;
    uint64_t largest_bytes = 0;
    for (size_t i = 0; i < a->buffer_count; i++) {
        total_bytes += a->buffers[i].whole ? 0 : a->buffers[i].bytes;
        if (a->buffers[i].bytes > largest_bytes)
            largest_bytes = a->buffers[i].bytes;
    }

    double free_bytes = usable_bytes(d) - (double)d->used_bytes;
    if ((double)total_bytes > free_bytes)
        return fail(f, STATUS_RESOURCE_EXHAUSTED,
                    "the world needs %.0f MB of memory, and %s has %.0f MB left for worlds",
                    (double)total_bytes / megabyte, d->info.name, free_bytes / megabyte);
    if (largest_bytes > d->max_buffer_bytes)
        return fail(f, STATUS_RESOURCE_EXHAUSTED,
                    "the world needs %.0f MB of memory in one piece, and %s allows %.0f MB",
                    (double)largest_bytes / megabyte, d->info.name,
                    (double)d->max_buffer_bytes / megabyte);

    if (!d->ops->allocate(d, a, f)) {
        d->ops->release(d, a);
        return false;
    }
    a->committed_bytes = total_bytes;
    d->used_bytes += total_bytes;
    return true;
}
