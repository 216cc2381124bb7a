#include "protocol/codec/column.h"

enum {
    SPREADS = 6, // Classes of how much a point's two neighbours differ.
    ERRORS = 4,  // Classes of the error in the channel before.
};

void column_clear(column *c) {
    slab_clear(&c->elements);
    slab_clear(&c->spare);
    *c = (column){0};
}

int32_t element_of(float value, float step) {
    // Half of the range, so that the difference of two is in range too.
    const double most = CODEC_MAX_ELEMENT / 2.0;
    double steps = (double)value / step;
    if (steps > -most && steps < most)
        return (int32_t)(steps + (steps < 0 ? -0.5 : 0.5));
    return (int32_t)(steps > 0 ? most : steps < 0 ? -most : 0);
}

static element quantise(const column_values *given, size_t index) {
    element e = {0};
    for (int i = 0; i < given->channels; i++)
        e.at[i] = element_of(given->values[index * given->channels + i], given->step);
    return e;
}

bool column_has_base(const column *c, const cloud *on) {
    return c->is_valid && on->has_base && c->tick == on->base;
}

// Returns the room for the frame's elements, which a reader gets zeroed.
static element *code_head(column *c, coder *k, uint32_t tick, size_t count, slab *target) {
    c->tick = code_bits(k, 32, tick);
    int channels = (int)code_bits(k, 2, c->is_clock ? 0 : (uint32_t)c->channels);
    c->is_clock = channels == 0;
    c->channels = c->is_clock ? 1 : channels;
    c->step = code_step(k, c->step);
    c->wraps = c->is_clock && code_bits(k, 1, c->wraps);
    c->fraction = c->is_clock ? (int)code_bits(k, 8, (uint32_t)c->fraction) : 0;
    c->count = count;
    if (!coder_require(k, c->tick == tick))
        return NULL;
    element *elements = slab_reserve(target, count, sizeof *elements);
    if (elements && k->is_reading)
        __builtin_memset(elements, 0, count * sizeof *elements);
    return elements;
}

static bool code_join(column *c, const cloud *on, coder *k) {
    element *elements = code_head(c, k, on->tick, on->count, &c->elements);
    if (!elements)
        return false;
    series values = {.channels = c->channels};
    for (size_t i = 0; i < c->count && !k->has_failed; i++)
        elements[i] = series_code_new(&values, k, elements[i]);
    return coder_finish(k);
}

// The shorter way round.
static int64_t wrapped(int64_t difference, int64_t cycle) {
    return ((difference + cycle / 2) & (cycle - 1)) - cycle / 2;
}

static void code_clock(const column *c, const cloud *on, coder *k, int32_t advance, element *now) {
    const cloud_point *points = on->points.items;
    const element *old = c->elements.items;
    series added = {.channels = 1};
    integer_model slips = {0};
    advance = coder_element(k, code_integer(k, &(integer_model){0}, advance));
    for (size_t i = 0; i < c->count && !k->has_failed; i++) {
        if (points[i].origin == NO_ORIGIN) {
            now[i] = series_code_new(&added, k, now[i]);
            continue;
        }
        int64_t expected = (int64_t)old[points[i].origin].at[0] + advance;
        int64_t slip = now[i].at[0] - expected;
        slip = code_integer(k, &slips, (int32_t)(c->wraps ? wrapped(slip, CLOCK_STEPS) : slip));
        now[i].at[0] =
            coder_element(k, c->wraps ? (expected + slip) & (CLOCK_STEPS - 1) : expected + slip);
    }
}

static void code_series(const column *c, const cloud *on, coder *k, element *now) {
    const cloud_point *points = on->points.items;
    const element *old = c->elements.items;
    series_fit fit = {0};
    for (size_t i = 0; !k->is_reading && i < c->count; i++)
        if (points[i].origin != NO_ORIGIN)
            series_fit_add(&fit, c->channels, old[points[i].origin], now[i]);
    series values = {.channels = c->channels};
    series_code_persistence(&values, k, &fit);

    for (size_t i = 0; i < c->count && !k->has_failed; i++) {
        uint32_t origin = points[i].origin;
        now[i] = origin == NO_ORIGIN ? series_code_new(&values, k, now[i])
                                     : series_code_kept(&values, k, old[origin], now[i]);
    }
}

// A writer's new elements are in the spare slab. `advance` is a clock's, in whole steps.
static bool code_predicted(column *c, const cloud *on, coder *k, int32_t advance) {
    element *now = code_head(c, k, on->tick, on->count, &c->spare);
    if (!now)
        return false;
    if (c->is_clock)
        code_clock(c, on, k, advance, now);
    else
        code_series(c, on, k, now);
    slab_swap(&c->elements, &c->spare);
    return coder_finish(k);
}

// A point is expected to have the mean of its two neighbours' values.
static bool code_on_shell(column *c, const shell *on, coder *k) {
    element *elements = code_head(c, k, on->tick, on->count, &c->elements);
    if (!elements)
        return false;
    const shell_point *points = on->points.items;
    integer_model models[CODEC_MAX_CHANNELS][SPREADS][ERRORS] = {0};
    for (size_t i = 0; i < c->count && !k->has_failed; i++) {
        element first = i > 0 ? elements[points[i].neighbours[0]] : (element){0};
        element second = i > 0 ? elements[points[i].neighbours[1]] : (element){0};
        int64_t error = 0;
        for (int channel = 0; channel < c->channels; channel++) {
            int32_t a = first.at[channel];
            int32_t b = second.at[channel];
            int32_t expected = a + (b - a) / 2;
            // The channels of a mix of two dyes err together, one way or the other.
            int32_t way = error < 0 ? -1 : 1;
            integer_model *m =
                &models[channel][size_class((uint64_t)magnitude_of(a - b), SPREADS - 1)]
                       [size_class((uint64_t)magnitude_of(error), ERRORS - 1)];
            error = (int64_t)way * code_integer(k, m, way * (elements[i].at[channel] - expected));
            elements[i].at[channel] = coder_element(k, expected + error);
        }
    }
    return coder_finish(k);
}

bool column_read(column *c, const cloud *on, coder *from, frame_kind kind) {
    if (!on->is_valid)
        c->is_valid = false;
    else if (kind == FRAME_COLUMN_JOIN)
        c->is_valid = code_join(c, on, from);
    else
        c->is_valid =
            column_has_base(c, on) && c->count == on->base_count && code_predicted(c, on, from, 0);
    return c->is_valid;
}

bool column_read_on_shell(column *c, const shell *on, coder *from) {
    c->is_valid = on->is_valid && code_on_shell(c, on, from);
    return c->is_valid;
}

static int32_t fractions_at(const column_values *given, size_t index) {
    return element_of(given->values[index], given->step / CLOCK_FRACTIONS);
}

// How far a clock's values now lie past the last frame's elements, as a mean, in fractions.
static int64_t find_lead(const column *c, const cloud *on, const column_values *given) {
    const cloud_point *points = on->points.items;
    const element *old = c->elements.items;
    int64_t sum = 0;
    int64_t count = 0;
    for (size_t i = 0; i < on->count; i++) {
        if (points[i].origin == NO_ORIGIN)
            continue;
        int64_t lead = fractions_at(given, points[i].source) -
                       (int64_t)old[points[i].origin].at[0] * CLOCK_FRACTIONS;
        sum += given->clock == CLOCK_CYCLE ? wrapped(lead, (int64_t)CLOCK_STEPS * CLOCK_FRACTIONS)
                                           : lead;
        count++;
    }
    return count > 0 ? (sum + count / 2) / count : 0;
}

static element quantise_clock(const column_values *given, size_t index, int fraction) {
    int32_t steps = (fractions_at(given, index) - fraction + CLOCK_FRACTIONS / 2) >> 8;
    if (given->clock == CLOCK_CYCLE)
        return (element){{steps & (CLOCK_STEPS - 1)}};
    if (given->clock == CLOCK_SHARE && steps >= CLOCK_STEPS)
        steps = CLOCK_STEPS - 1;
    return (element){{steps < 0 ? 0 : steps}};
}

bool column_advance(column *c, const cloud *on, const column_values *given, packet *written) {
    bool has_base = column_has_base(c, on);
    const cloud_point *points = on->points.items;
    element *now = slab_reserve(has_base ? &c->spare : &c->elements, on->count, sizeof *now);
    c->is_valid = now != NULL;
    if (!now)
        return false;
    c->is_clock = given->clock != CLOCK_NONE;
    c->wraps = given->clock == CLOCK_CYCLE;
    int64_t lead = c->is_clock && has_base ? find_lead(c, on, given) : 0;
    c->fraction = (int)(lead & (CLOCK_FRACTIONS - 1));
    for (size_t i = 0; i < on->count; i++)
        now[i] = c->is_clock ? quantise_clock(given, points[i].source, c->fraction)
                             : quantise(given, points[i].source);
    c->tick = on->tick;
    c->channels = given->channels;
    c->step = given->step;
    c->count = on->count;
    if (has_base) {
        coder k = coder_write(written, FRAME_COLUMN_PREDICTED);
        c->is_valid = code_predicted(c, on, &k, (int32_t)(lead >> 8));
    }
    return c->is_valid;
}

bool column_write_join(column *c, const cloud *on, packet *written) {
    coder k = coder_write(written, FRAME_COLUMN_JOIN);
    return code_join(c, on, &k);
}

bool column_write_on_shell(column *c, const shell *on, const column_values *given,
                           packet *written) {
    element *elements = slab_reserve(&c->elements, on->count, sizeof *elements);
    if (!elements)
        return false;
    for (size_t i = 0; i < on->count; i++)
        elements[i] = quantise(given, i);
    c->channels = given->channels;
    c->step = given->step;
    coder k = coder_write(written, FRAME_SHELL_COLUMN);
    return code_on_shell(c, on, &k);
}
