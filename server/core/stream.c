#include "server/core/stream.h"

#include <stdlib.h>
#include <zstd.h>

#include "server/core/audience.h"
#include "server/core/hub_private.h"

enum {
    COMPRESSION_LEVEL = 1
};

// It goes to the device, comes back, goes to the pool, and comes back again.
typedef struct frame_task {
    task task;
    world *world;
    const field *field;
    size_t field_index;
    uint64_t epoch;
    uint64_t tick;
    uint64_t version;
    ZSTD_CCtx *compressor;

    int16_t *elements;
    field_shape layout;
    double scale;
    message *frame;
    fault fault;
} frame_task;

static void quantise(task *t) {
    frame_task *making = (frame_task *)t;
    const device_half *half = &making->world->device;
    if (!half->is_spoilt)
        making->elements = sim_quantise_field(half->sim, making->field, &making->layout,
                                              &making->scale, &making->fault);
}

static json_t *describe_frame(const frame_task *making, size_t bytes) {
    json_t *lengths = json_array();
    for (int axis = 0; axis < making->layout.rank; axis++)
        json_array_append_new(lengths, json_integer((json_int_t)making->layout.lengths[axis]));
    return json_pack("{s:s, s:s, s:I, s:I, s:s, s:o, s:s, s:I, s:f, s:i}", "type", "frame", "field",
                     making->field->name, "epoch", (json_int_t)making->epoch, "tick",
                     (json_int_t)making->tick, "codec", "plain", "shape", lengths, "dtype", "<i2",
                     "bytes", (json_int_t)bytes, "scale", making->scale, "offset", 0);
}

static void compress(task *t) {
    frame_task *making = (frame_task *)t;
    size_t bytes = making->layout.count * sizeof *making->elements;
    size_t capacity = ZSTD_compressBound(bytes);
    void *data = malloc(capacity);
    size_t size = 0;
    if (data && making->compressor)
        size = ZSTD_compressCCtx(making->compressor, data, capacity, making->elements, bytes,
                                 COMPRESSION_LEVEL);
    if (size == 0 || ZSTD_isError(size)) {
        fail(&making->fault, STATUS_RESOURCE_EXHAUSTED, "there is no memory to compress it");
    } else {
        json_t *header = describe_frame(making, bytes);
        making->frame = message_encode_frame(header, data, size);
        json_decref(header);
    }
    free(data);
}

static void finish_frame(task *t) {
    frame_task *making = (frame_task *)t;
    world *w = making->world;
    stream *s = &w->streams[making->field_index];
    s->is_encoding = false;
    if (making->fault.status != STATUS_OK)
        hub_log(w->hub, "world %s lost a frame of %s: %s", w->name, making->field->name,
                making->fault.message);

    if (making->epoch == w->epoch) {
        message_release(s->newest);
        s->newest = making->frame;
        s->version = making->version;
        audience_deliver_frame(w, making->field_index);
    } else {
        message_release(making->frame);
    }
    audience_wake(w);
    free(making->elements);
    free(making);
    world_release(w);
}

static void finish_quantising(task *t) {
    frame_task *making = (frame_task *)t;
    if (!making->elements) {
        finish_frame(t);
        return;
    }
    *t = (task){.run = compress, .finish = finish_frame};
    hub_submit(making->world->hub, LANE_POOL, t);
}

void stream_request(world *w, size_t field_index) {
    stream *s = &w->streams[field_index];
    if (s->is_encoding)
        return;
    if (!s->compressor)
        s->compressor = ZSTD_createCCtx();
    size_t field_count;
    frame_task *making = allocate(1, sizeof *making);
    *making = (frame_task){
        .task = {.run = quantise, .finish = finish_quantising},
        .world = w,
        .field = &scene_fields(world_scene(w), &field_count)[field_index],
        .field_index = field_index,
        .epoch = w->epoch,
        .tick = state_next_tick(&w->state) - 1,
        .version = w->field_version,
        .compressor = s->compressor,
    };
    s->is_encoding = true;
    world_hold(w);
    hub_submit(w->hub, LANE_DEVICE, &making->task);
}

void stream_clear(stream *s) {
    message_release(s->newest);
    s->newest = NULL;
    if (!s->is_encoding) {
        ZSTD_freeCCtx(s->compressor);
        s->compressor = NULL;
    }
}
