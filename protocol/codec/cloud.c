#include "protocol/codec/cloud.h"

enum {
    COUNT_BITS = 23,
    CELL_SHIFT = 4, // A cell of the curve is 16 steps wide, which is about two spacings.
    DIGIT_BITS = 10,
    DIGITS = 1 << DIGIT_BITS,
};

void cloud_clear(cloud *c) {
    slab_clear(&c->points);
    slab_clear(&c->spare);
    slab_clear(&c->keys);
    *c = (cloud){0};
}

// Puts two zeros between each of the low ten bits.
static uint32_t spread(uint32_t bits) {
    bits &= 0x3ff;
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

static uint32_t place_on_curve(element position) {
    uint32_t place = 0;
    for (int axis = 0; axis < 3; axis++)
        place |= spread((uint32_t)position.at[axis] >> CELL_SHIFT) << axis;
    return place;
}

static void sort_by_digit(const uint64_t *keys, size_t count, int shift, uint64_t *sorted) {
    uint32_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(keys[i] >> shift) % DIGITS + 1]++;
    for (int digit = 0; digit < DIGITS; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++)
        sorted[starts[(keys[i] >> shift) % DIGITS]++] = keys[i];
}

// Makes the first `count` spare points the cloud's, by a stable sort.
static bool take_spare(cloud *c, size_t count) {
    const cloud_point *unsorted = c->spare.items;
    cloud_point *points = slab_reserve(&c->points, count, sizeof *points);
    uint64_t *keys = slab_reserve(&c->keys, 2 * count, sizeof *keys);
    if (!points || !keys)
        return false;
    uint64_t *sorted = keys + count;
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)place_on_curve(unsorted[i].position) << 32 | i;
    sort_by_digit(keys, count, 32, sorted);
    sort_by_digit(sorted, count, 32 + DIGIT_BITS, keys);
    sort_by_digit(keys, count, 32 + 2 * DIGIT_BITS, sorted);
    for (size_t i = 0; i < count; i++)
        points[i] = unsorted[(uint32_t)sorted[i]];
    c->count = count;
    return true;
}

static element motion_between(element from, element to) {
    return (element){{to.at[0] - from.at[0], to.at[1] - from.at[1], to.at[2] - from.at[2]}};
}

// In these a reader has no `given` points.

static size_t code_kept(const cloud *c, coder *k, const cloud_point *given, cloud_point *next) {
    const cloud_point *old = c->points.items;
    series_fit fit = {0};
    for (size_t i = 0; given && i < c->count; i++)
        if (given[i].origin != NO_ORIGIN)
            series_fit_add(&fit, c->dimensions, old[i].motion,
                           motion_between(old[i].position, given[i].position));
    series motions = {.channels = c->dimensions};
    series_code_persistence(&motions, k, &fit);

    bit_model gone[2] = {0};
    bool is_gone = false;
    size_t count = 0;
    for (size_t i = 0; i < c->count && !k->has_failed; i++) {
        cloud_point p = given ? given[i] : old[i];
        is_gone = code_bit(k, &gone[is_gone], p.origin == NO_ORIGIN);
        if (is_gone)
            continue;
        p.origin = (uint32_t)i;
        p.motion = series_code_kept(&motions, k, old[i].motion,
                                    motion_between(old[i].position, p.position));
        for (int axis = 0; axis < c->dimensions; axis++)
            p.position.at[axis] = coder_element(k, old[i].position.at[axis] + p.motion.at[axis]);
        next[count++] = p;
    }
    return count;
}

static void code_new(const cloud *c, coder *k, const cloud_point *given, size_t count,
                     cloud_point *next) {
    series positions = {.channels = c->dimensions};
    for (size_t i = 0; i < count && !k->has_failed; i++) {
        cloud_point p = given ? given[i] : (cloud_point){0};
        next[i] = (cloud_point){
            .position = series_code_new(&positions, k, p.position),
            .origin = NO_ORIGIN,
            .source = p.source,
        };
    }
}

static bool code_predicted(cloud *c, coder *k, const cloud_change *change) {
    uint32_t tick = code_bits(k, 32, change->tick);
    uint32_t base = code_bits(k, 32, c->tick);
    size_t new_count = code_bits(k, COUNT_BITS, (uint32_t)change->new_count);
    if (!coder_require(k, c->is_valid && base == c->tick && new_count <= CODEC_MAX_POINTS))
        return false;
    cloud_point *next = slab_reserve(&c->spare, c->count + new_count, sizeof *next);
    if (!next)
        return false;

    size_t count = code_kept(c, k, change->points, next);
    code_new(c, k, change->points ? change->points + c->count : NULL, new_count, next + count);
    count += new_count;
    c->tick = tick;
    c->base = base;
    c->base_count = c->count;
    c->has_base = true;
    return count <= CODEC_MAX_POINTS && coder_finish(k) && take_spare(c, count);
}

// A writer's cloud is left as it was.
static bool code_join(cloud *c, coder *k) {
    c->tick = code_bits(k, 32, c->tick);
    c->dimensions = 2 + (int)code_bits(k, 1, c->dimensions == 3);
    c->step = code_step(k, c->step);
    c->count = code_bits(k, COUNT_BITS, (uint32_t)c->count);
    if (!coder_require(k, c->count <= CODEC_MAX_POINTS))
        return false;
    cloud_point *points = slab_reserve(&c->points, c->count, sizeof *points);
    if (!points)
        return false;

    series positions = {.channels = c->dimensions};
    series motions = {.channels = c->dimensions};
    for (size_t i = 0; i < c->count && !k->has_failed; i++) {
        cloud_point p = k->is_reading ? (cloud_point){.origin = NO_ORIGIN} : points[i];
        p.position = series_code_new(&positions, k, p.position);
        p.motion = series_code_new(&motions, k, p.motion);
        points[i] = p;
    }
    return coder_finish(k);
}

bool cloud_read(cloud *c, coder *from, frame_kind kind) {
    c->has_base = false;
    c->is_valid =
        kind == FRAME_CLOUD_JOIN ? code_join(c, from) : code_predicted(c, from, &(cloud_change){0});
    return c->is_valid;
}

void cloud_begin(cloud *c, int dimensions, float step) {
    cloud_clear(c);
    *c = (cloud){.is_valid = true, .dimensions = dimensions, .step = step};
}

bool cloud_advance(cloud *c, const cloud_change *change, packet *written) {
    coder k = coder_write(written, FRAME_CLOUD_PREDICTED);
    c->is_valid = code_predicted(c, &k, change);
    return c->is_valid;
}

bool cloud_write_join(cloud *c, packet *written) {
    coder k = coder_write(written, FRAME_CLOUD_JOIN);
    return code_join(c, &k);
}
