#include "server/core/stream/encoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/parcel.h"

// A swarm has no spacing, so its positions are as fine as if its longest side had this many.
static const double swarm_spacings = 512;

static int longest_side(const scene *s) {
    const json_t *dye_cells = json_object_get(s->document, "dye_cells");
    double of_dye = fmax(json_number_value(json_array_get(dye_cells, 0)),
                         json_number_value(json_array_get(dye_cells, 1)));
    return (int)fmax(of_dye, round(fmax(s->size[0], s->size[1]) / scene_resolution(s)));
}

subject subject_of(const scene *s) {
    subject about = {
        .dimensions = s->dimensions,
        .tick_rate = s->tick_rate,
        .resolution = scene_resolution(s),
        .individuals = scene_count_individuals(s),
        .has_cyclic_phase = scene_has_cyclic_phase(s),
    };
    if (about.individuals > 0)
        about.resolution = fmax(s->size[0], fmax(s->size[1], s->size[2])) / swarm_spacings;
    about.longest_side = longest_side(s);
    about.fields = scene_fields(s, &about.field_count);
    CHECK(about.field_count <= MAX_FIELDS);
    for (size_t i = 0; i < about.field_count; i++) {
        about.of_cells |= (field_set)(about.fields[i].site == SITE_CELLS) << i;
        about.has_particles |= about.fields[i].site == SITE_PARTICLES;
        if (strcmp(about.fields[i].name, "id") == 0)
            about.id_index = i;
        if (strcmp(about.fields[i].name, "position") == 0)
            about.position_index = i;
        if (strcmp(about.fields[i].name, "age") == 0)
            about.age_index = i;
    }
    return about;
}

size_t subject_nth_sent(const subject *about, size_t n) {
    return about->has_particles ? (about->position_index + 1 + n) % about->field_count : n;
}

size_t subject_most_sent(const subject *about) {
    if (about->individuals == 0)
        return SIZE_MAX;
    return about->individuals < MAX_SENT_INDIVIDUALS ? about->individuals : MAX_SENT_INDIVIDUALS;
}

bool draft_read_field(draft *d, sim *s, size_t field_index, fault *f) {
    return draft_read_first(d, s, field_index, subject_most_sent(&d->about), f);
}

bool draft_read_first(draft *d, sim *s, size_t field_index, size_t most, fault *f) {
    reading *r = &d->readings[field_index];
    r->values = sim_read_first(s, &d->about.fields[field_index], most, &r->layout, f);
    return r->values != NULL;
}

message *draft_message(const draft *d, size_t field_index, const drafted_frame *frame,
                       const json_t *bodies) {
    if (!frame->details)
        return NULL;
    json_t *header = json_pack("{s:s, s:s, s:I, s:I, s:O}", "type", "frame", "field",
                               d->about.fields[field_index].name, "epoch", (json_int_t)d->epoch,
                               "tick", (json_int_t)d->tick, "bodies", bodies);
    json_object_update(header, frame->details);
    bool is_compact = !json_object_get(header, "dtype");
    if (is_compact)
        json_object_set_new(header, "tier", json_integer(d->tier));
    // Only the positions make sense of a compact tick's particles, so the poses come with them.
    if (is_compact && d->about.fields[field_index].site != SITE_CELLS &&
        field_index != d->about.position_index)
        json_object_del(header, "bodies");
    message *m = message_encode_frame(header, frame->data.bytes.items, frame->data.size);
    json_decref(header);
    return m;
}

static void clear_frame(drafted_frame *frame) {
    json_decref(frame->details);
    slab_clear(&frame->data.bytes);
}

void draft_clear(draft *d) {
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        free(d->readings[i].values);
        free(d->readings[i].elements);
        clear_frame(&d->alone[i]);
        clear_frame(&d->predicted[i]);
    }
    *d = (draft){0};
}

json_t *describe_shape(const field_shape *layout) {
    json_t *lengths = json_array();
    for (int axis = 0; axis < layout->rank; axis++)
        json_array_append_new(lengths, json_integer((json_int_t)layout->lengths[axis]));
    return lengths;
}

double step_to_span(double extent, double count, double finest) {
    double step = finest;
    while (step * count < extent && step < 1e29)
        step *= 2;
    return step;
}

bool fail_for_memory(fault *f) {
    return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory to encode it");
}
