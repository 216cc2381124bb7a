// Native bodies of the kernels in shaders/film/kernels.h that look at a world.

#include "shaders/common/cell.h"
#include "shaders/film/prune.h"
#include "shaders/film/refine.h"
#include "shaders/film/sample.h"
#include "shaders/film/trace.h"
#include "sim/compute/native.h"

// Dye is stored as texels are, four numbers to a cell.
NATIVE_PART bool is_like_texels(field_view view) {
    bool is_like = view.floats_per_cell == 4 && view.channel_count == 3;
    for (int c = 0; c < view.channel_count; c++)
        is_like &= view.channels[c].first == c && view.channels[c].second == c &&
                   view.channels[c].scale == 1;
    return is_like;
}

// Most rows have no dye above 1, and need no square roots.
NATIVE_PART void take_dye(const float *values, int count, int16_t *elements) {
    enum {
        STRETCH = 128
    };
    for (int first = 0; first < count; first += STRETCH) {
        int end = min(first + STRETCH, count);
        int bright = 0;
#pragma omp simd reduction(| : bright)
        for (int i = first; i < end; i++) {
            bright |= values[i] > 1.0f;
            elements[i] = (int16_t)(nearest_element(values[i] * FILM_ONE) & -(i % 4 < 3));
        }
        if (bright) {
            vector_for (int i = first; i < end; i++)
                elements[i] =
                    (int16_t)(element_of_value(SHEET_DYE, FILM_ONE, values[i]) & -(i % 4 < 3));
        }
    }
}

NATIVE_PART texel take_mean(const float *values, take_params p, int x, int y) {
    lattice l = p.view.cells;
    int end_x = min((x + 1) << p.shrink, l.columns);
    int end_y = min((y + 1) << p.shrink, l.rows);
    float share = 1 / (float)((end_x - (x << p.shrink)) * (end_y - (y << p.shrink)));
    texel made = {0};
    for (int c = 0; c < p.plan.channels; c++) {
        float sum = 0;
        for (int row = y << p.shrink; row < end_y; row++) {
            for (int column = x << p.shrink; column < end_x; column++)
                sum += VIEW_VALUE(values, p.view, lattice_index(l, column, row), c);
        }
        made.at[c] = (int16_t)element_of_value(p.plan.use, p.per_element, sum * share);
    }
    return made;
}

NATIVE(film_take) {
    bool is_direct =
        params.plan.use == SHEET_DYE && params.shrink == 0 && is_like_texels(params.view);
    for (int y = rows.first_row; y < rows.end_row; y++) {
        texel *row = &k.source[sheet_row(&params.plan, y)];
        if (is_direct)
            take_dye(&k.values[(size_t)4 * (size_t)lattice_index(params.view.cells, 0, y)],
                     4 * rows.width, (int16_t *)row);
        for (int x = 0; !is_direct && x < rows.width; x++)
            row[x] = take_mean(k.values, params, x, y);
    }
}

NATIVE_PART bool is_dark(texel t) {
    bool is_faint = true;
    for (int c = 0; c < 3; c++)
        is_faint &= t.at[c] < DARK_BELOW && t.at[c] > -DARK_BELOW;
    return is_faint;
}

NATIVE_PART dark_block darken_block(film_darken_args k, darken_params p, int left, int bottom) {
    const sheet *plan = &p.plan;
    int middle = lattice_index(p.cells, min(left + DARK_SIDE / 2, plan->width - 1),
                               min(bottom + DARK_SIDE / 2, plan->height - 1));
    bool has_wall = p.has_walls && cell_clearance(k.cells[middle]) <= WALL_NEARBY;
    dark_block block = {0};
    for (int y = 0; y < DARK_SIDE; y++) {
        const texel *row = &k.source[sheet_row(plan, min(bottom + y, plan->height - 1))];
        unsigned bits = 0;
        unrolled_for (int x = 0; x < DARK_SIDE; x++) {
            bool is_own_dark = is_dark(row[min(left + x, plan->width - 1)]);
            if (!is_own_dark && !has_wall)
                return (dark_block){0};
            bits |= (unsigned)is_own_dark << x;
        }
        block.rows[y] = (uint8_t)bits;
    }
    return block;
}

NATIVE(film_darken) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            k.mask[y * rows.width + x] = darken_block(k, params, x * DARK_SIDE, y * DARK_SIDE);
    }
}

NATIVE_PART vec4 pixel_at(const texel *source, const sheet *s, int x, int y) {
    return elements_of(
        source[sheet_row(s, clamp(y, 0, s->height - 1)) + (size_t)clamp(x, 0, s->width - 1)]);
}

NATIVE_PART int squared_slope(vec4 before, vec4 own, vec4 after) {
    vec4 squares = (own - before) * (own - before) + (after - own) * (after - own);
    return mean_squared_slope(squares[0] + squares[1] + squares[2]);
}

NATIVE(film_sample) {
    const sheet *s = &params.picture;
    for (int row = rows.first_row; row < rows.end_row; row++) {
        for (int column = 0; column < rows.width; column++) {
            int i = row * rows.width + column;
            vec2 now = node_velocity(k.values, params, column, row);
            k.velocities[i] = vec4(now.x, now.y, k.velocities[i][0], k.velocities[i][1]);

            int x = column << s->pitch;
            int y = row << s->pitch;
            vec4 own = pixel_at(k.source, s, x, y);
            k.slopes[2 * i] = squared_slope(pixel_at(k.source, s, x - SLOPE_SPAN, y), own,
                                            pixel_at(k.source, s, x + SLOPE_SPAN, y));
            k.slopes[2 * i + 1] = squared_slope(pixel_at(k.source, s, x, y - SLOPE_SPAN), own,
                                                pixel_at(k.source, s, x, y + SLOPE_SPAN));
        }
    }
}

NATIVE(film_trace) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++) {
            vec2 way = way_come(k.velocities, params, x, y);
            k.source[y * rows.width + x] =
                (texel){{(int16_t)nearest_element(way.x * (1 << FLOW_BITS)),
                         (int16_t)nearest_element(way.y * (1 << FLOW_BITS))}};
        }
    }
}

NATIVE(film_refine) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++) {
            vec2 way = refined_way(k.source, k.predicted, k.traced, params, x, y);
            k.refined[y * rows.width + x] =
                (texel){{(int16_t)nearest_element(way.x), (int16_t)nearest_element(way.y)}};
        }
    }
}

NATIVE(film_prune) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++) {
            int16_t *own = k.coefficients[y * rows.width + x].at;
            subband_place place = subband_at(params.plan, x, y);
            int step = subband_step(params.plan, place.level, place.highs, 0);
            if (!may_have_symbol(own[0], own[1], step))
                continue;
            for (int axis = 0; axis < 2; axis++) {
                if (!is_worth_sending(k.slopes, params, place, y, axis, own[axis]))
                    own[axis] = 0;
            }
        }
    }
}
