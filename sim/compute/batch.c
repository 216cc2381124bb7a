#include <stdlib.h>
#include <string.h>

#include "sim/compute/backend.h"

enum {
    COPY_PIECE_BYTES = 16 << 20
};

batch *batch_create(void) {
    return allocate(1, sizeof(batch));
}

void batch_destroy(batch *b) {
    if (!b)
        return;
    free(b->transfers);
    free(b->runs);
    free(b);
}

void batch_clear(batch *b) {
    b->transfer_count = 0;
    b->run_count = 0;
    b->failure.status = STATUS_OK;
}

void batch_fail(batch *b, const fault *why) {
    batch_clear(b);
    b->failure = *why;
}

const fault *batch_failure(const batch *b) {
    return b->failure.status == STATUS_OK ? NULL : &b->failure;
}

static void add_transfer(batch *b, transfer added) {
    if (added.bytes == 0 || batch_failure(b))
        return;
    CHECK(added.bytes <= added.buffer->bytes);
    if (b->transfer_count == b->transfer_capacity) {
        b->transfer_capacity = 2 * b->transfer_capacity + 8;
        b->transfers = reallocate(b->transfers, b->transfer_capacity, sizeof(transfer));
    }
    b->transfers[b->transfer_count++] = added;
}

void batch_upload(batch *b, buffer *target, const void *source, size_t bytes) {
    add_transfer(
        b, (transfer){.buffer = target, .bytes = bytes, .host = (void *)source, .is_upload = true});
}

void batch_download(batch *b, buffer *source, void *target, size_t bytes) {
    add_transfer(b, (transfer){.buffer = source, .bytes = bytes, .host = target});
}

void batch_run(batch *b, const kernel *k, int width, int height, const void *params,
               const void *buffers) {
    if (width == 0 || height == 0 || batch_failure(b))
        return;
    if (b->run_count == b->run_capacity) {
        b->run_capacity = 2 * b->run_capacity + 32;
        b->runs = reallocate(b->runs, b->run_capacity, sizeof(run));
    }

    run *added = &b->runs[b->run_count++];
    *added = (run){.kernel = k, .width = width, .height = height};
    memcpy(added->params, params, k->params_bytes);
    memcpy((void *)added->buffers, buffers, k->binding_count * sizeof(buffer *));
    for (size_t i = 0; i < k->binding_count; i++)
        CHECK(added->buffers[i] && added->buffers[i]->handle);
}

int64_t run_items(const run *r) {
    return (int64_t)r->width * r->height * r->kernel->cost;
}

double batch_items(const batch *b) {
    double items = 0;
    for (size_t i = 0; i < b->run_count; i++)
        items += (double)run_items(&b->runs[i]);
    return items;
}

bool device_submit(device *d, batch *const *batches, size_t count, fault *f) {
    size_t waves = 0;
    for (size_t i = 0; i < count; i++)
        waves = batches[i]->run_count > waves ? batches[i]->run_count : waves;
    d->wave_count += waves;
    return d->interlude.play ? device_submit_in_slices(d, batches, count, f)
                             : d->ops->submit(d, batches, count, f);
}

static bool copy_in_pieces(device *d, transfer whole, fault *f) {
    for (size_t offset = 0; offset < whole.bytes; offset += COPY_PIECE_BYTES) {
        transfer piece = whole;
        piece.offset = offset;
        piece.host = (char *)whole.host + offset;
        piece.bytes = whole.bytes - offset;
        if (piece.bytes > COPY_PIECE_BYTES)
            piece.bytes = COPY_PIECE_BYTES;

        batch *single = &(batch){.transfers = &piece, .transfer_count = 1};
        if (!device_submit(d, &single, 1, f))
            return false;
    }
    return true;
}

bool buffer_copy_to(device *d, buffer *source, void *target, size_t bytes, fault *f) {
    CHECK(bytes <= source->bytes);
    return copy_in_pieces(d, (transfer){.buffer = source, .bytes = bytes, .host = target}, f);
}

void *buffer_copy_first(device *d, buffer *source, size_t bytes, fault *f) {
    void *copy = malloc(bytes + 1);
    if (!copy) {
        fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory to copy the world");
        return NULL;
    }
    if (buffer_copy_to(d, source, copy, bytes, f))
        return copy;
    free(copy);
    return NULL;
}

void *buffer_copy_out(device *d, buffer *source, fault *f) {
    return buffer_copy_first(d, source, source->bytes, f);
}

bool buffer_copy_in(device *d, buffer *target, const void *source, size_t bytes, fault *f) {
    CHECK(bytes <= target->bytes);
    transfer whole = {.buffer = target, .bytes = bytes, .host = (void *)source, .is_upload = true};
    return copy_in_pieces(d, whole, f);
}
