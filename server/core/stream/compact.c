#include "server/core/stream/compact.h"

#include <math.h>

enum {
    COLOUR_STEPS = 128, // In one unit of dye.
    RANGE_STEPS = 255,  // At most, from the least value to the greatest.
};

void compact_describe(drafted_frame *frame, const reading *r, float step, const uint64_t *base) {
    frame->details = json_pack("{s:s, s:o, s:f}", "codec", "compact", "shape",
                               describe_shape(&r->layout), "step", (double)step);
    if (base)
        json_object_set_new(frame->details, "base", json_integer((json_int_t)*base));
}

static double choose_step(const subject *about, size_t field_index, const reading *r) {
    const field *which = &about->fields[field_index];
    if (field_index == about->id_index)
        return 1;
    if (which->look == LOOK_COLOUR)
        return 1.0 / COLOUR_STEPS;
    float least = INFINITY;
    float most = -INFINITY;
    for (size_t i = 0; i < r->layout.count; i++) {
        least = r->values[i] < least ? r->values[i] : least;
        most = r->values[i] > most ? r->values[i] : most;
    }
    return step_to_span((double)most - least, RANGE_STEPS, which->finest_step);
}

column_values compact_values(const draft *d, size_t field_index) {
    const reading *r = &d->readings[field_index];
    return (column_values){
        .values = r->values,
        .channels = r->layout.rank > 1 ? (int)r->layout.lengths[1] : 1,
        .step = (float)choose_step(&d->about, field_index, r),
    };
}

bool chain_encode(chain *c, draft *d, size_t field_index, identities known, fault *f) {
    const reading *r = &d->readings[field_index];
    cloud *sent = &c->tracker.cloud;
    if (r->layout.lengths[0] > CODEC_MAX_POINTS)
        return fail(f, STATUS_TOO_LARGE, "a compact frame holds at most %d particles",
                    CODEC_MAX_POINTS);

    drafted_frame *predicted = &d->predicted[field_index];
    if (!sent->is_valid || c->tick != d->tick) {
        tracked_particles given = {
            .tick = (uint32_t)d->tick,
            .dimensions = d->about.dimensions,
            .spacing = d->about.resolution,
            .count = r->layout.lengths[0],
            .positions = r->values,
            .known = known,
        };
        if (!tracker_advance(&c->tracker, &given, &predicted->data))
            return fail_for_memory(f);
        c->base = c->tick;
        c->tick = d->tick;
        if (sent->has_base)
            compact_describe(predicted, r, sent->step, &c->base);
    }
    if (predicted->details && !d->wants_joins)
        return true;
    compact_describe(&d->alone[field_index], r, sent->step, NULL);
    return cloud_write_join(sent, &d->alone[field_index].data) || fail_for_memory(f);
}

bool chain_encode_column(const chain *on, column *c, draft *d, size_t field_index,
                         column_values given) {
    const cloud *sent = &on->tracker.cloud;
    const reading *r = &d->readings[field_index];
    drafted_frame *predicted = &d->predicted[field_index];
    if (!c->is_valid || c->tick != sent->tick) {
        if (column_has_base(c, sent))
            compact_describe(predicted, r, given.step, &on->base);
        if (!column_advance(c, sent, &given, &predicted->data))
            return false;
    }
    if (predicted->details && !d->wants_joins)
        return true;
    compact_describe(&d->alone[field_index], r, c->step, NULL);
    return column_write_join(c, sent, &d->alone[field_index].data);
}
