// `codec: plain`: each field as whole numbers, compressed with zstd.

#include <math.h>
#include <stdlib.h>
#include <zstd.h>

#include "protocol/codec/column.h"
#include "server/core/stream/encoder.h"

enum {
    COMPRESSION_LEVEL = 1,
    PARTICLE_STEPS = 4095, // Either side of zero.
    STEPS_IN_SPACING = 32, // At least.
};

typedef struct plain_state {
    ZSTD_CCtx *compressor;
    slab elements;
} plain_state;

typedef struct rounded_field {
    const void *elements;
    size_t element_bytes;
    double scale;
} rounded_field;

static void clear(void *state) {
    plain_state *p = state;
    ZSTD_freeCCtx(p->compressor);
    slab_clear(&p->elements);
}

static bool read_field(sim *s, draft *d, size_t field_index, fault *f) {
    const field *which = &d->about.fields[field_index];
    if (which->site != SITE_CELLS)
        return draft_read_field(d, s, field_index, f);
    reading *r = &d->readings[field_index];
    r->elements = sim_quantise_field(s, which, &r->layout, &r->scale, f);
    return r->elements != NULL;
}

static bool read_fields(void *state, sim *s, draft *d, fault *f) {
    (void)state;
    for (size_t i = 0; i < d->about.field_count; i++)
        if (field_set_has(d->fields, i) && !read_field(s, d, i, f))
            return false;
    return true;
}

static double choose_scale(const subject *about, size_t field_index, double peak) {
    const field *which = &about->fields[field_index];
    if (field_index == about->id_index)
        return 1;
    if (field_index == about->position_index || which->site == SITE_BOUNDARY)
        return exp2(floor(log2(about->resolution / STEPS_IN_SPACING)));
    return step_to_span(peak, PARTICLE_STEPS, which->finest_step);
}

// Its elements are NULL if there is no memory.
static rounded_field round_particles(plain_state *p, const draft *d, size_t field_index) {
    const reading *r = &d->readings[field_index];
    float peak = 0;
    for (size_t i = 0; i < r->layout.count; i++)
        peak = fabsf(r->values[i]) > peak ? fabsf(r->values[i]) : peak;
    double scale = choose_scale(&d->about, field_index, peak);
    size_t element_bytes = peak / scale <= INT16_MAX ? sizeof(int16_t) : sizeof(int32_t);
    void *elements = slab_reserve(&p->elements, r->layout.count, element_bytes);
    for (size_t i = 0; elements && i < r->layout.count; i++) {
        int32_t steps = element_of(r->values[i], (float)scale);
        if (element_bytes == sizeof(int16_t))
            ((int16_t *)elements)[i] = (int16_t)steps;
        else
            ((int32_t *)elements)[i] = steps;
    }
    return (rounded_field){elements, element_bytes, scale};
}

static bool compress(plain_state *p, draft *d, size_t field_index) {
    const reading *r = &d->readings[field_index];
    rounded_field rounded = r->elements ? (rounded_field){r->elements, sizeof(int16_t), r->scale}
                                        : round_particles(p, d, field_index);
    drafted_frame *frame = &d->alone[field_index];
    size_t bytes = r->layout.count * rounded.element_bytes;
    size_t capacity = ZSTD_compressBound(bytes);
    void *data = slab_reserve(&frame->data.bytes, capacity, 1);
    if (!data || !rounded.elements)
        return false;
    frame->data.size = ZSTD_compressCCtx(p->compressor, data, capacity, rounded.elements, bytes,
                                         COMPRESSION_LEVEL);
    frame->details = json_pack("{s:s, s:o, s:s, s:I, s:f, s:i}", "codec", "plain", "shape",
                               describe_shape(&r->layout), "dtype",
                               rounded.element_bytes == sizeof(int16_t) ? "<i2" : "<i4", "bytes",
                               (json_int_t)bytes, "scale", rounded.scale, "offset", 0);
    return !ZSTD_isError(frame->data.size);
}

static bool encode(void *state, draft *d, fault *f) {
    plain_state *p = state;
    if (!p->compressor)
        p->compressor = ZSTD_createCCtx();
    for (size_t i = 0; i < d->about.field_count; i++)
        if (field_set_has(d->fields, i) && !(p->compressor && compress(p, d, i)))
            return fail_for_memory(f);
    return true;
}

const encoder_type plain_encoder = {sizeof(plain_state), clear, read_fields, encode};
