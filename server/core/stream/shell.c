// `codec: compact` past the budget: only what can be seen. It keeps within the budget by rounding
// the values more coarsely and, when that is not enough, by widening its cells.

#include <math.h>

#include "server/core/stream/compact.h"

enum {
    MAX_POINTS = 400000, // More would take too long to encode, and to draw.
    MAX_COARSENESS = 5,  // Doublings of a field's step.
    MAX_PITCH = 64,
    STEADY_FRAMES = 30, // That must have had room to spare before the cells are narrowed.
};

// Shares of a viewer's budget.
static const double positions_share = 0.6;
static const double positions_and_dye_share = 0.9;
static const double other_field_share = 0.1;

typedef struct shell_state {
    shell shell;
    int pitch; // Spacings in a cell.
    int roomy_frames;
    int coarseness[MAX_FIELDS];
    column column;
    chain walls;
} shell_state;

static void clear(void *state) {
    shell_state *p = state;
    shell_clear(&p->shell);
    column_clear(&p->column);
    tracker_clear(&p->walls.tracker);
}

static bool read_field(shell_state *p, sim *s, draft *d, size_t field_index, fault *f) {
    const field *which = &d->about.fields[field_index];
    if (which->site == SITE_BOUNDARY)
        return draft_read_field(d, s, field_index, f);
    size_t count = p->shell.count;
    size_t channels = (size_t)(which->channels ? which->channels : d->about.dimensions);
    reading *r = &d->readings[field_index];
    r->layout = (field_shape){channels > 1 ? 2 : 1, {count, channels}, count * channels};
    if (field_index == d->about.position_index)
        return true;
    r->values = sim_read_shell_field(s, which, f);
    return r->values != NULL;
}

static bool read_fields(void *state, sim *s, draft *d, fault *f) {
    shell_state *p = state;
    if (!sim_read_shell(s, &p->pitch, MAX_POINTS, &p->shell, f))
        return false;
    for (size_t i = 0; i < d->about.field_count; i++)
        if (field_set_has(d->fields, i) && !read_field(p, s, d, i, f))
            return false;
    return true;
}

static void describe(draft *d, size_t field_index, float step) {
    compact_describe(&d->alone[field_index], &d->readings[field_index], step, NULL);
    json_object_set_new(d->alone[field_index].details, "shell", json_true());
}

// A frame that is too large is made again, so that the budget holds from the first.
static bool encode_column(shell_state *p, draft *d, size_t field_index, double allowed_bytes) {
    column_values given = compact_values(d, field_index);
    float finest = given.step;
    int most = field_index == d->about.id_index ? 0 : MAX_COARSENESS;
    int *coarseness = &p->coarseness[field_index];
    packet *written = &d->alone[field_index].data;
    for (;; ++*coarseness) {
        given.step = ldexpf(finest, *coarseness);
        if (!column_write_on_shell(&p->column, &p->shell, &given, written))
            return false;
        if ((double)written->size <= allowed_bytes || *coarseness == most)
            break;
    }
    describe(d, field_index, given.step);
    if (*coarseness > 0 && (double)written->size < allowed_bytes / 2)
        --*coarseness;
    return true;
}

// `load` is the share of their allowance that the positions take, or they and the coarsest dye.
static void adjust_pitch(shell_state *p, double load, int dimensions) {
    double growth = p->pitch > 1 ? pow((double)p->pitch / (p->pitch - 1), dimensions) : INFINITY;
    bool is_roomy = load * growth < 1 && (double)p->shell.count * growth < MAX_POINTS;
    p->roomy_frames = is_roomy ? p->roomy_frames + 1 : 0;
    if (load > 1 && p->pitch < MAX_PITCH) {
        p->pitch++;
    } else if (p->roomy_frames == STEADY_FRAMES) {
        p->pitch--;
        p->roomy_frames = 0;
    }
}

static bool encode(void *state, draft *d, fault *f) {
    shell_state *p = state;
    const subject *about = &d->about;
    packet *positions = &d->alone[about->position_index].data;
    if (!shell_write(&p->shell, (uint32_t)d->tick, positions))
        return fail_for_memory(f);
    describe(d, about->position_index, shell_widest_cell(&p->shell.lattice));

    double load = (double)positions->size / (positions_share * d->budget_bytes);
    double for_both = positions_and_dye_share * d->budget_bytes;
    for (size_t i = 0; i < about->field_count; i++) {
        if (!field_set_has(d->fields, i) || i == about->position_index)
            continue;
        bool is_dye = about->fields[i].look == LOOK_COLOUR;
        double allowed_bytes =
            is_dye ? for_both - (double)positions->size : other_field_share * d->budget_bytes;
        bool is_done = about->fields[i].site == SITE_BOUNDARY
                           ? chain_encode(&p->walls, d, i, (identities){0}, f)
                           : encode_column(p, d, i, allowed_bytes) || fail_for_memory(f);
        if (!is_done)
            return false;
        if (is_dye && p->coarseness[i] == MAX_COARSENESS)
            load = fmax(load, (double)(positions->size + d->alone[i].data.size) / for_both);
    }
    adjust_pitch(p, load, about->dimensions);
    return true;
}

const encoder_type shell_encoder = {sizeof(shell_state), clear, read_fields, encode};
