#include "sim/compute/backend.h"

store store_create(arena *a, size_t count, size_t item_bytes) {
    buffer *first = arena_buffer(a, count, item_bytes);
    return (store){first, item_bytes, a->device, first, NULL};
}

void store_destroy(store *s) {
    arena_destroy(s->own);
}

void store_reserve(store *s, size_t count, batch *b) {
    if (count * s->item_bytes <= s->buffer->bytes || batch_failure(b))
        return;

    fault f;
    arena *larger = arena_create(s->device);
    buffer *planned = arena_buffer(larger, count + count / 2, s->item_bytes);
    if (!arena_commit(larger, &f)) {
        arena_destroy(larger);
        batch_fail(b, &f);
        return;
    }
    arena_destroy(s->own);
    s->own = larger;
    s->buffer = planned;
}

void store_trim(store *s, size_t count) {
    if (s->buffer->bytes <= count * s->item_bytes)
        return;
    arena_destroy(s->own);
    s->own = NULL;
    s->buffer = s->first;
}

void store_upload(store *s, const void *items, size_t count, batch *b) {
    store_reserve(s, count, b);
    batch_upload(b, s->buffer, items, count * s->item_bytes);
}
