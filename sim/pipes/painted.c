// The flow and the sources that an artist has painted.

#include <stdlib.h>

#include "sim/pipes/pipes_parts.h"

// A source map is no source where it is darker than this.
static const float faintest_source = 0.002f;

typedef struct flow_field {
    float *values; // As `picture_directions` gives them.
    int columns;
    int rows;
} flow_field;

// A small map is interpolated, so that its pixels do not show. The place is in cells.
static double velocity_at(const pipes *p, const flow_field *map, float x, float y, int axis) {
    const pipes_settings *settings = pipes_settings_of(p);
    lattice l = p->layer.lattice;
    taps t = taps_at(x * (float)map->columns / (float)l.columns - 0.5f,
                     y * (float)map->rows / (float)l.rows - 0.5f, map->columns, map->rows);
    const vec4 *pixels = (const vec4 *)map->values;
    vec4 found = BILINEAR(pixels, t.y * map->columns + t.x, map->columns, t);
    double direction =
        (2.0 * found[axis] - found[3]) * (axis == 1 && settings->flips_green ? -1 : 1);
    return p->stage->scene->params.pipes.speed * direction *
           (settings->blue_scales_speed ? found[2] : 1);
}

static void paint_face(pipes *p, const flow_field *map, int index, int axis) {
    const pipe_cell *cell = &p->layout.cells[index];
    int face = 2 * axis + 1;
    int next = cell->neighbours[face];
    if (next == NONE)
        return;
    int offset = cell->index - p->layer.lattice.origin;
    int x = offset % p->layer.lattice.stride;
    int y = offset / p->layer.lattice.stride;
    double speed =
        velocity_at(p, map, (float)x + (axis ? 0.5f : 1), (float)y + (axis ? 1 : 0.5f), axis);
    double flux = speed * cell->openings[face] * pipes_throttle(p, index, face) /
                  (axis ? p->layer.cell_size.y : p->layer.cell_size.x);
    p->fluxes[index][face] = (float)flux;
    p->fluxes[next][face - 1] = (float)-flux;
    int ends[2] = {cell->fitting, p->layout.cells[next].fitting};
    pipes_count_flow(p, ends[flux < 0], ends[flux >= 0], fabs(flux) * pipes_cell_volume(p));
}

void painted_find_fluxes(pipes *p) {
    const picture *painting = pipes_settings_of(p)->flow_map;
    lattice l = p->layer.lattice;
    flow_field map = {
        .columns = (int)fmax(fmin((double)picture_side(painting, 0), l.columns), 2),
        .rows = (int)fmax(fmin((double)picture_side(painting, 1), l.rows), 2),
    };
    map.values = allocate((size_t)map.columns * (size_t)map.rows, sizeof(vec4));
    picture_directions(painting, map.columns, map.rows, map.values);
    duties_assign(p);
    for (int i = 0; i < 2 * p->layout.count; i++)
        paint_face(p, &map, i / 2, i % 2);
    free(map.values);
}

void painted_find_sources(pipes *p) {
    const picture *painting = pipes_settings_of(p)->source_map;
    if (!painting)
        return;
    lattice l = p->layer.lattice;
    vec4 *colours = allocate((size_t)l.columns * (size_t)l.rows, sizeof *colours);
    picture_colours(painting, l.columns, l.rows, (float *)colours);
    p->held =
        reallocate(p->held, (size_t)p->source_count + (size_t)p->layout.count, sizeof *p->held);
    for (int i = 0; i < p->layout.count; i++) {
        int offset = p->layout.cells[i].index - l.origin;
        vec4 colour = colours[offset / l.stride * l.columns + offset % l.stride];
        if (p->wet[i].source != NONE || max(colour[0], max(colour[1], colour[2])) < faintest_source)
            continue;
        p->wet[i].source = p->source_count;
        p->held[p->source_count++] = vec4(colour[0], colour[1], colour[2], 0);
    }
    free(colours);
}
