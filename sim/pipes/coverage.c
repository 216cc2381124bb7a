#include "sim/pipes/coverage.h"

#include <stdlib.h>

#include "shaders/common/distance.h"
#include "sim/figures.h"

// A line is walked in pieces of this many cells, so that a slanting one costs no more than its
// length.
static const double piece_cells = 16;

static vec2 sample_place(int x, int y, int bit) {
    int i = bit % 8;
    int j = bit / 8;
    return vec2((float)x + ((float)i + ((float)j + 0.5f) / 8) / 8,
                (float)y + ((float)j + (7.5f - (float)i) / 8) / 8);
}

static samples sample_figure(const layer *on, const float *pool, figure f, int x, int y) {
    vec2 size = on->cell_size;
    float distance = figure_distance(pool, f, cell_center(size, x, y));
    if (fabsf(distance) > 0.5f * hypotf(size.x, size.y))
        return distance < 0 ? UINT64_MAX : 0;
    samples bits = 0;
    for (int bit = 0; bit < 64; bit++) {
        vec2 at = sample_place(x, y, bit);
        bits |= (samples)figure_contains(pool, f, vec2(at.x * size.x, at.y * size.y)) << bit;
    }
    return bits;
}

// `around` says where to look.
static void add_near(coverage *c, const layer *on, const float *pool, figure f, figure around) {
    lattice l = on->lattice;
    window w = figure_window(around, fmaxf(on->cell_size.x, on->cell_size.y), on->cell_size,
                             l.columns, l.rows);
    for (int y = w.y0; y < w.y1; y++) {
        for (int x = w.x0; x < w.x1; x++) {
            samples bits = sample_figure(on, pool, f, x, y);
            if (!bits)
                continue;
            if (c->count == c->capacity) {
                c->capacity = 2 * c->capacity + 64;
                c->cells = reallocate(c->cells, (size_t)c->capacity, sizeof *c->cells);
            }
            c->cells[c->count++] = (covered_cell){lattice_index(l, x, y), bits};
        }
    }
}

static void add_segment(coverage *c, const layer *on, const float *pool, figure segment) {
    const float *ends = &pool[segment.first];
    double length = hypotf(ends[2] - ends[0], ends[3] - ends[1]);
    double longest = fmax(piece_cells * on->cell_size.x, 8 * segment.radius);
    int pieces = (int)fmin(ceil(length / longest + 1e-9), 4096);
    for (int i = 0; i < pieces; i++) {
        float x = mix(ends[0], ends[2], ((float)i + 0.5f) / (float)pieces);
        float y = mix(ends[1], ends[3], ((float)i + 0.5f) / (float)pieces);
        figure around = {
            .center = {segment.center.x + x * segment.axis.x - y * segment.axis.y,
                       segment.center.y + x * segment.axis.y + y * segment.axis.x},
            .axis = segment.axis,
            .half_size = {fabsf(ends[2] - ends[0]) / (float)(2 * pieces),
                          fabsf(ends[3] - ends[1]) / (float)(2 * pieces)},
            .radius = segment.radius,
        };
        add_near(c, on, pool, segment, around);
    }
}

void coverage_add_figure(coverage *c, const layer *on, const float *pool, figure f) {
    if (f.form != FIGURE_LINE || f.count < 2) {
        add_near(c, on, pool, f, f);
        return;
    }
    figure segment = f;
    segment.count = 2;
    for (int i = 0; i + 1 < f.count; i++, segment.first += 2)
        add_segment(c, on, pool, segment);
}

static samples sample_picture(lattice l, const picture *mask, int x, int y) {
    double across = (double)picture_side(mask, 0) / l.columns;
    double up = (double)picture_side(mask, 1) / l.rows;
    samples bits = 0;
    for (int bit = 0; bit < 64; bit++) {
        vec2 at = sample_place(0, 0, bit);
        bits |= (samples)picture_is_inside(mask, (int64_t)((x + (double)at.x) * across),
                                           (int64_t)((y + (double)at.y) * up))
                << bit;
    }
    return bits;
}

void coverage_paint_picture(samples *all, const layer *on, const picture *mask) {
    lattice l = on->lattice;
    float *shares = allocate((size_t)l.columns * (size_t)l.rows, sizeof *shares);
    picture_coverage(mask, false, l.columns, l.rows, shares);
    for (int i = 0; i < l.columns * l.rows; i++) {
        int x = i % l.columns;
        int y = i / l.columns;
        if (shares[i] > 0)
            all[lattice_index(l, x, y)] |=
                shares[i] == 1 ? UINT64_MAX : sample_picture(l, mask, x, y);
    }
    free(shares);
}

void coverage_clear(coverage *c) {
    free(c->cells);
    *c = (coverage){0};
}

float samples_opening(samples before, samples after, int axis) {
    const samples left_column = 0x0101010101010101;
    samples near = axis == 0 ? before >> 7 & left_column : before >> 56;
    samples far = after & (axis == 0 ? left_column : 0xff);
    int next = axis == 0 ? 8 : 1;
    if (((near | near << next | near >> next) & far) == 0)
        return 0;
    return 4 * (samples_share(near) + samples_share(far));
}
