// `codec: compact` within the budget: every particle, predicted from the frame before.

#include "server/core/stream/compact.h"

typedef struct particles_state {
    chain liquid;
    chain walls;
    column columns[MAX_FIELDS];
} particles_state;

static void clear(void *state) {
    particles_state *p = state;
    tracker_clear(&p->liquid.tracker);
    tracker_clear(&p->walls.tracker);
    for (size_t i = 0; i < MAX_FIELDS; i++)
        column_clear(&p->columns[i]);
}

const cloud *particles_encoder_cloud(const void *state) {
    return &((const particles_state *)state)->liquid.tracker.cloud;
}

static bool read_fields(void *state, sim *s, draft *d, fault *f) {
    (void)state;
    for (size_t i = 0; i < d->about.field_count; i++) {
        bool is_needed = field_set_has(d->fields, i) || i == d->about.id_index;
        if (is_needed && !draft_read_field(d, s, i, f))
            return false;
    }
    return true;
}

static bool encode(void *state, draft *d, fault *f) {
    particles_state *p = state;
    const subject *about = &d->about;
    identities known = {.ids = d->readings[about->id_index].values};
    if (!chain_encode(&p->liquid, d, about->position_index, known, f))
        return false;
    for (size_t i = 0; i < about->field_count; i++) {
        if (!field_set_has(d->fields, i) || i == about->position_index)
            continue;
        bool is_done =
            about->fields[i].site == SITE_BOUNDARY
                ? chain_encode(&p->walls, d, i, (identities){0}, f)
                : chain_encode_column(&p->liquid, &p->columns[i], d, i, compact_values(d, i)) ||
                      fail_for_memory(f);
        if (!is_done)
            return false;
    }
    return true;
}

const encoder_type particles_encoder = {sizeof(particles_state), clear, read_fields, encode};
