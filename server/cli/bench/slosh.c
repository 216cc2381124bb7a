#include "server/cli/bench/slosh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    TICKS_PER_FRAME = 2
};

static const double spacing = 0.04;
static const double budget_bytes_per_second = 20e6 / 8;

static json_t *describe_fill(double left, double right, double depth, double width, double red) {
    return json_pack("{ss s{s[fff] s[fff]} s[fff]}", "type", "fill", "box", "min", left, 0.0, 0.0,
                     "max", right, depth, width, "dye", red, 0.3, 1 - red);
}

// A million particles are 2 m deep on average, in a tank of 8 m by 4 m.
static scene *make_scene(double particles, fault *f) {
    double across = round(cbrt(particles));
    double width = across * spacing;
    double shallow = round(across / 4) * spacing;
    double deep = width - shallow;
    json_t *document =
        json_pack("{ss s[fff] sf sI si s{sf} s{so so}}", "kind", "liquid", "size", 2 * width,
                  1.2 * width, width, "spacing", spacing, "capacity", (json_int_t)pow(across, 3),
                  "tick_rate", TICKS_PER_FRAME * SLOSH_FRAME_RATE, "params", "compression", 0.03,
                  "objects", "deep", describe_fill(0, width, deep, width, 0.9), "shallow",
                  describe_fill(width, 2 * width, shallow, width, 0.1));
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return made;
}

bool slosh_create(slosh *s, device *d, const bench_options *options, fault *f) {
    double suitable = device_describe(d)->is_gpu ? 1e6 : 8000;
    *s = (slosh){
        .scene = make_scene(options->particles ? (double)options->particles : suitable, f),
        .frame_count = (options->ticks + TICKS_PER_FRAME - 1) / TICKS_PER_FRAME,
    };
    s->sim = s->scene ? sim_create(d, s->scene, f) : NULL;
    if (!s->sim)
        return false;
    s->about = subject_of(s->scene);
    s->dye_index = (size_t)(scene_find_field(s->scene, "dye", f) - s->about.fields);
    return true;
}

void slosh_destroy(slosh *s) {
    sim_destroy(s->sim);
    scene_destroy(s->scene);
}

bool slosh_advance(slosh *s, fault *f) {
    for (int i = 0; i < TICKS_PER_FRAME; i++, s->tick++)
        if (!sim_step(&s->sim, 1, f))
            return false;
    return true;
}

float *slosh_read(const slosh *s, size_t field_index, size_t *count, fault *f) {
    field_shape layout = {0};
    float *values = sim_read_field(s->sim, &s->about.fields[field_index], &layout, f);
    *count = layout.lengths[0];
    return values;
}

pipeline pipeline_create(const encoder_type *type) {
    pipeline c = {type, allocate(1, type->state_bytes), .decoder = decoder_create()};
    CHECK(c.decoder);
    return c;
}

void pipeline_destroy(pipeline *c) {
    c->type->clear(c->encoder);
    free(c->encoder);
    decoder_destroy(c->decoder);
    draft_clear(&c->draft);
    free(c->positions);
}

// Returns the time since `*start_ns`, and moves that on.
static double lap_ms(uint64_t *start_ns) {
    uint64_t before_ns = *start_ns;
    *start_ns = uv_hrtime();
    return (double)(*start_ns - before_ns) / 1e6;
}

static const drafted_frame *frame_sent(const draft *d, size_t field_index) {
    return d->predicted[field_index].details ? &d->predicted[field_index] : &d->alone[field_index];
}

static double message_bytes(const draft *d, size_t field_index) {
    json_t *bodies = json_object();
    message *m = draft_message(d, field_index, frame_sent(d, field_index), bodies);
    double bytes = (double)m->size;
    message_release(m);
    json_decref(bodies);
    return bytes;
}

static bool decode(pipeline *c, const slosh *s) {
    const packet *data = &frame_sent(&c->draft, s->about.position_index)->data;
    const decoded_frame *read = decoder_read_positions(c->decoder, data->bytes.items, data->size);
    if (!read)
        return false;
    c->count = read->count;
    c->positions = reallocate(c->positions, 3 * c->count + 1, sizeof *c->positions);
    memcpy(c->positions, read->values, 3 * c->count * sizeof *c->positions);
    data = &frame_sent(&c->draft, s->dye_index)->data;
    return decoder_read_column(c->decoder, 0, data->bytes.items, data->size) != NULL;
}

bool pipeline_send(pipeline *c, const slosh *s, fault *f) {
    draft_clear(&c->draft);
    c->draft = (draft){
        .about = s->about,
        .tick = s->tick,
        .fields = 1u << s->about.position_index | 1u << s->dye_index,
        .budget_bytes = budget_bytes_per_second / SLOSH_FRAME_RATE,
    };
    uint64_t start_ns = uv_hrtime();
    if (!c->type->read(c->encoder, s->sim, &c->draft, f))
        return false;
    c->totals.read_ms += lap_ms(&start_ns);
    if (!c->type->encode(c->encoder, &c->draft, f))
        return false;
    c->totals.position_bytes += message_bytes(&c->draft, s->about.position_index);
    c->totals.dye_bytes += message_bytes(&c->draft, s->dye_index);
    c->totals.encode_ms += lap_ms(&start_ns);
    if (c->type != &plain_encoder && !decode(c, s))
        return fail(f, STATUS_INTERNAL, "the decoder refused a frame");
    c->totals.decode_ms += lap_ms(&start_ns);
    return true;
}
