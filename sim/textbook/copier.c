#include "sim/textbook/copier.h"

#include <stdlib.h>

#include "shaders/textbook/kernels.h"
#include "sim/compute/compute.h"

struct copier {
    device *device;
    arena *memory;
    batch *batch;
    buffer *buffers[2];
    int count;
    int runs;
};

// Memory that was never written may all be one page, which is quick to read.
static bool fill_source(copier *c, fault *f) {
    size_t bytes = (size_t)c->count * sizeof(vec4);
    float *numbers = allocate(bytes, 1);
    for (size_t i = 0; i < bytes / sizeof *numbers; i++)
        numbers[i] = (float)i;
    bool is_filled = buffer_copy_in(c->device, c->buffers[0], numbers, bytes, f);
    free(numbers);
    return is_filled;
}

copier *copier_create(device *d, size_t bytes, fault *f) {
    copier *c = allocate(1, sizeof *c);
    *c = (copier){d, arena_create(d), batch_create(),
                  .count = (int)((bytes + sizeof(vec4) - 1) / sizeof(vec4))};
    for (int i = 0; i < 2; i++)
        c->buffers[i] = arena_buffer(c->memory, (size_t)c->count, sizeof(vec4));
    if (arena_commit(c->memory, f) && fill_source(c, f))
        return c;
    copier_destroy(c);
    return NULL;
}

void copier_destroy(copier *c) {
    if (!c)
        return;
    batch_destroy(c->batch);
    arena_destroy(c->memory);
    free(c);
}

bool copier_run(copier *c, int count, fault *f) {
    batch_clear(c->batch);
    for (int i = 0; i < count; i++) {
        int from = c->runs++ % 2;
        RUN(c->batch, textbook_copy, min(c->count, COPY_ROW), (c->count + COPY_ROW - 1) / COPY_ROW,
            &c->count, .source = c->buffers[from], .target = c->buffers[!from]);
    }
    return device_submit(c->device, &c->batch, 1, f);
}
