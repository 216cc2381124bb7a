// Whatever lies between two neighbouring cells crosses the line through their centres. So the
// pixels are read along those lines, and each short run of them claims the cell of its middle.

#include "sim/thin_parts.h"

#include <math.h>
#include <stdlib.h>

// A picture that is shifted or turned is read between its cells, where a thinner wall would fade.
static const double thin_cells = 1.5;
// Enough for a cell's centre to be inside.
static const float just_inside = 0.55f;

typedef struct survey {
    const picture *picture;
    bool is_inverted;
    int cells[2];
    const float *shares;
    float *claims; // The least share that each cell must have.
} survey;

static size_t cell_on(const survey *s, int axis, int line, int place) {
    size_t columns = (size_t)s->cells[0];
    return axis == 0 ? line * columns + place : place * columns + line;
}

// Whether a line is inside for two of the three cells around a place.
static bool is_thick_at(const survey *s, int axis, int line, int place) {
    if (line < 0 || line >= s->cells[1 - axis])
        return false;
    float sum = 0;
    for (int i = place - 1; i <= place + 1; i++)
        sum += i >= 0 && i < s->cells[axis] ? s->shares[cell_on(s, axis, line, i)] : 0;
    return sum >= 1.9f;
}

// The run is from pixel `first` to just before `end`.
static void claim_for_run(survey *s, int axis, int line, int64_t first, int64_t end) {
    int64_t pixels = picture_side(s->picture, axis);
    int64_t length = (end - first) * s->cells[axis]; // A cell is `pixels` long.
    if (length >= 2 * pixels)
        return;

    int place = (int)((first + end) * s->cells[axis] / (2 * pixels));
    bool grazes_thick_part =
        is_thick_at(s, axis, line - 1, place) || is_thick_at(s, axis, line + 1, place);
    bool is_thin = length < thin_cells * pixels && !grazes_thick_part;
    float *claim = &s->claims[cell_on(s, axis, line, place)];
    *claim = fmaxf(*claim, is_thin ? 1 : just_inside);
}

static void read_line(survey *s, int axis, int line) {
    int64_t pixels = picture_side(s->picture, axis);
    int64_t across = (2 * line + 1) * picture_side(s->picture, 1 - axis) / (2 * s->cells[1 - axis]);
    int64_t first = 0;
    for (int64_t i = 0; i <= pixels; i++) {
        if (i < pixels && picture_is_inside(s->picture, axis == 0 ? i : across,
                                            axis == 0 ? across : i) != s->is_inverted)
            continue;
        if (i > first)
            claim_for_run(s, axis, line, first, i);
        first = i + 1;
    }
}

// Two cells that touch only at a corner would part if the picture were turned.
static void join_corner(const float *claims, float *shares, size_t lower, size_t upper,
                        size_t columns) {
    size_t above = lower + columns;
    size_t below = upper - columns;
    if (claims[lower] == 1 && claims[upper] == 1)
        shares[shares[above] > shares[below] ? above : below] = 1;
}

void thicken_thin_parts(const picture *p, bool is_inverted, int columns, int rows, float *shares) {
    size_t width = (size_t)columns;
    size_t count = width * (size_t)rows;
    survey s = {p, is_inverted, {columns, rows}, shares, allocate(count, sizeof(float))};
    for (int axis = 0; axis < 2; axis++) {
        for (int line = 0; line < s.cells[1 - axis]; line++)
            read_line(&s, axis, line);
    }

    for (size_t i = 0; i < count; i++)
        shares[i] = fmaxf(shares[i], s.claims[i]);
    for (size_t row_start = 0; row_start + width < count; row_start += width) {
        for (size_t i = row_start; i + 1 < row_start + width; i++) {
            join_corner(s.claims, shares, i, i + width + 1, width);
            join_corner(s.claims, shares, i + 1, i + width, width);
        }
    }
    free(s.claims);
}
