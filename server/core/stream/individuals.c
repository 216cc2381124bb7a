// `codec: compact` for a swarm's individuals: those of the lowest ids, as many as the budget
// allows.

#include <math.h>
#include <stdlib.h>

#include "server/core/stream/compact.h"

enum {
    LEAST_SENT = 16,
    STEPS_IN_SPEED = 32, // At most, in the root of the mean squared speed.
    STEPS_IN_AGE = 255,  // At most, in the greatest.
    SETTLING_FRAMES = 3, // After a change of the number, whose own cost is not to be counted.
    STEADY_FRAMES = 30,  // That must have had room to spare before the number rises.
};

// Shares of the budget. Between the outer two, the number stays as it is.
static const double shrink_above = 0.95;
static const double aim = 0.8;
static const double grow_below = 0.6;
static const double steepest_growth = 2;
static const double unmeasured_bytes_per_channel = 0.35;

typedef struct individuals_state {
    chain positions;
    column columns[MAX_FIELDS];
    slab is_reborn;
    size_t sent;   // At the chain's tick.
    size_t wanted; // From the next on.
    double load;   // The share of the budget that predicted frames have lately taken.
    int frames_since_change;
    int roomy_frames;
} individuals_state;

static void clear(void *state) {
    individuals_state *p = state;
    tracker_clear(&p->positions.tracker);
    for (size_t i = 0; i < MAX_FIELDS; i++)
        column_clear(&p->columns[i]);
    slab_clear(&p->is_reborn);
}

// How many

static size_t within_limits(const subject *about, double count) {
    return (size_t)fmin(fmax(count, LEAST_SENT), (double)subject_most_sent(about));
}

static size_t first_guess(const draft *d) {
    int channels = 0;
    for (size_t i = 0; i < d->about.field_count; i++) {
        int own = d->about.fields[i].channels;
        channels += !field_set_has(d->fields, i) ? 0 : own ? own : d->about.dimensions;
    }
    return within_limits(&d->about,
                         aim * d->budget_bytes / channels / unmeasured_bytes_per_channel);
}

static void steer(individuals_state *p, const draft *d) {
    double load = 0;
    for (size_t i = 0; i < d->about.field_count; i++)
        load += (double)d->predicted[i].data.size / d->budget_bytes;
    if (load == 0 || ++p->frames_since_change < SETTLING_FRAMES)
        return;
    p->load = p->frames_since_change == SETTLING_FRAMES ? load : p->load + (load - p->load) / 4;
    p->roomy_frames = p->load < grow_below ? p->roomy_frames + 1 : 0;
    if (p->load <= shrink_above && p->roomy_frames < STEADY_FRAMES)
        return;
    p->wanted = within_limits(&d->about, (double)p->sent * fmin(aim / p->load, steepest_growth));
    p->frames_since_change = p->roomy_frames = 0;
}

// A tick that comes twice must have the same individuals.
static bool read_fields(void *state, sim *s, draft *d, fault *f) {
    individuals_state *p = state;
    if (p->sent == 0)
        p->sent = p->wanted = first_guess(d);
    if (p->positions.tick != d->tick)
        p->sent = p->wanted;
    for (size_t i = 0; i < d->about.field_count; i++) {
        bool is_needed = field_set_has(d->fields, i) || i == d->about.age_index;
        if (is_needed && !draft_read_first(d, s, i, p->sent, f))
            return false;
    }
    return true;
}

// Their fields

// A change of step spoils a frame's prediction, so one that is only a little coarse is kept.
static float steadied(double wanted, const column *c) {
    return c->step == 2 * wanted ? c->step : (float)wanted;
}

static double root_mean_square(const reading *r) {
    double sum = 0;
    for (size_t i = 0; i < r->layout.count; i++)
        sum += (double)r->values[i] * r->values[i];
    return sqrt(sum / (double)r->layout.lengths[0]);
}

static double greatest(const reading *r) {
    float most = 0;
    for (size_t i = 0; i < r->layout.count; i++)
        most = r->values[i] > most ? r->values[i] : most;
    return most;
}

static column_values values_of(const draft *d, size_t field_index, const column *c) {
    const field *which = &d->about.fields[field_index];
    const reading *r = &d->readings[field_index];
    column_values given = compact_values(d, field_index);
    if (which->look == LOOK_VECTOR) {
        given.step =
            steadied(step_to_span(root_mean_square(r), STEPS_IN_SPEED, which->finest_step), c);
    } else if (field_index == d->about.age_index) {
        given.clock = CLOCK_AGE;
        given.step = steadied(step_to_span(greatest(r), STEPS_IN_AGE, which->finest_step), c);
    } else if (which->look == LOOK_SHARE) {
        given.clock = d->about.has_cyclic_phase ? CLOCK_CYCLE : CLOCK_SHARE;
        given.step = 1.0f / CLOCK_STEPS;
    }
    return given;
}

// One that is younger than the last frame has been born since. Returns NULL if there is no memory.
static const bool *find_reborn(individuals_state *p, const draft *d) {
    const float *ages = d->readings[d->about.age_index].values;
    double seconds = (double)(d->tick - p->positions.tick) / d->about.tick_rate;
    bool *is_reborn = slab_reserve(&p->is_reborn, p->sent, sizeof *is_reborn);
    for (size_t i = 0; is_reborn && i < p->sent; i++)
        is_reborn[i] = ages[i] < seconds * (1 - 1e-4);
    return is_reborn;
}

static bool encode(void *state, draft *d, fault *f) {
    individuals_state *p = state;
    const subject *about = &d->about;
    const bool *is_reborn = find_reborn(p, d);
    if (!is_reborn)
        return fail_for_memory(f);
    if (!chain_encode(&p->positions, d, about->position_index, (identities){.is_reborn = is_reborn},
                      f))
        return false;
    for (size_t i = 0; i < about->field_count; i++) {
        if (!field_set_has(d->fields, i) || i == about->position_index)
            continue;
        column *c = &p->columns[i];
        if (!chain_encode_column(&p->positions, c, d, i, values_of(d, i, c)))
            return fail_for_memory(f);
    }
    steer(p, d);
    return true;
}

const encoder_type individuals_encoder = {sizeof(individuals_state), clear, read_fields, encode};
