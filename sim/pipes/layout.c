#include "sim/pipes/layout.h"

#include <stdlib.h>
#include <xxhash.h>

#include "sim/course.h"

enum {
    CHORD_DIRECTIONS = 8,
};

// The share of a wet cell that an object must cover to have it. A valve must leave no gap.
static const float terminal_share = 0.5f;
static const float valve_share = 0.25f;
// A cell is given at least this much room for its widest face. Else a sliver would have to pass on
// its liquid many times in a tick.
static const float least_room_for_opening = 1.0f / 3;

typedef struct draughtsman {
    const stage *stage;
    const outlines *shapes;
    const layer *on;
    samples *wet; // These three are for each cell of the lattice.
    samples *own;
    int *slots;
    layout *last;
    layout made;
} draughtsman;

bool is_terminal(const object *o) {
    return object_holds_liquid(o) && o->type != OBJECT_PIPE;
}

bool is_piece(const object *o) {
    return object_holds_liquid(o) || o->type == OBJECT_VALVE || o->type == OBJECT_PUMP;
}

static uint64_t piece_digest(const stage *where, const outlines *shapes, const layer *on,
                             size_t index) {
    const object *o = &where->scene->objects[index];
    figure f = outlines_figure(shapes, where, index, on->cell_size);
    f.first = 0; // Where its points are kept depends on the other objects.
    return XXH3_64bits_withSeed(&f, sizeof f, o->shape.digest + 16 * o->type + o->shape.type);
}

uint64_t layout_digest(const stage *where, const outlines *shapes, const layer *on) {
    const pipes_settings *settings = &where->scene->settings.pipes;
    uint64_t digest =
        (settings->mask ? picture_mask_digest(settings->mask) : 1) + (settings->flow_map != NULL);
    for (size_t i = 0; i < where->scene->object_count; i++) {
        if (!is_piece(&where->scene->objects[i]))
            continue;
        uint64_t own = piece_digest(where, shapes, on, i);
        digest = XXH3_64bits_withSeed(&own, sizeof own, digest);
    }
    return digest;
}

static bool is_wet_at(const draughtsman *d, vec2 at) {
    int x = (int)floorf(clamp(at.x / d->on->cell_size.x, -1.0f, 1e6f));
    int y = (int)floorf(clamp(at.y / d->on->cell_size.y, -1.0f, 1e6f));
    return lattice_has(d->on->lattice, x, y) && d->wet[lattice_index(d->on->lattice, x, y)] != 0;
}

static float reach_along(const draughtsman *d, vec2 from, vec2 stride) {
    int strides = 0;
    while (
        is_wet_at(d, vec2(from.x + stride.x * (float)strides, from.y + stride.y * (float)strides)))
        strides++;
    return (float)strides;
}

// A valve or a pump that is only a point becomes a disc on the shortest chord through it.
static figure span_pipe(const draughtsman *d, figure point) {
    float pace = 0.5f * min(d->on->cell_size.x, d->on->cell_size.y);
    figure disc = point;
    disc.radius = INFINITY;
    for (int i = 0; i < CHORD_DIRECTIONS; i++) {
        double angle = M_PI * i / CHORD_DIRECTIONS;
        vec2 stride = vec2(pace * cos(angle), pace * sin(angle));
        float ahead = reach_along(d, point.center, stride);
        float behind = reach_along(d, point.center, vec2(-stride.x, -stride.y));
        float radius = point.radius + pace * (ahead + behind) / 2;
        if (radius < disc.radius) {
            disc.radius = radius;
            disc.center = vec2(point.center.x + stride.x * (ahead - behind) / 2,
                               point.center.y + stride.y * (ahead - behind) / 2);
        }
    }
    return disc;
}

static coverage cover(const draughtsman *d, size_t index) {
    const object *o = &d->stage->scene->objects[index];
    figure f = outlines_figure(d->shapes, d->stage, index, d->on->cell_size);
    coverage found = {0};
    coverage_add_figure(&found, d->on, d->shapes->numbers,
                        o->shape.type == SHAPE_POINT && !object_holds_liquid(o) ? span_pipe(d, f)
                                                                                : f);
    return found;
}

static coverage recall_or_cover(draughtsman *d, size_t index) {
    uint64_t digest = piece_digest(d->stage, d->shapes, d->on, index);
    for (int i = 0; i < d->last->piece_count; i++) {
        piece *old = &d->last->pieces[i];
        if (old->digest != digest || !old->covered.cells)
            continue;
        coverage kept = old->covered;
        old->covered = (coverage){0};
        return kept;
    }
    return cover(d, index);
}

// A painted world with no mask and no pipes is wet all over.
static void flood_world(draughtsman *d) {
    const scene *description = d->stage->scene;
    const pipes_settings *settings = &description->settings.pipes;
    if (settings->mask)
        coverage_paint_picture(d->wet, d->on, settings->mask);
    bool is_open = settings->flow_map && !settings->mask;
    for (size_t i = 0; i < description->object_count; i++)
        is_open &= description->objects[i].type != OBJECT_PIPE;
    lattice l = d->on->lattice;
    for (int y = 0; is_open && y < l.rows; y++)
        memset(&d->wet[lattice_index(l, 0, y)], 0xff, (size_t)l.columns * sizeof *d->wet);
}

static void join_cells(draughtsman *d) {
    lattice l = d->on->lattice;
    for (int i = 0; i < d->made.count; i++) {
        pipe_cell *cell = &d->made.cells[i];
        for (int face = 0; face < 4; face++) {
            int stride = face < 2 ? 1 : l.stride;
            int before = face % 2 ? cell->index : cell->index - stride;
            cell->openings[face] =
                samples_opening(d->wet[before], d->wet[before + stride], face / 2);
            cell->neighbours[face] =
                cell->openings[face] > 0 ? d->slots[face % 2 ? before + stride : before] : NONE;
            cell->room = max(cell->room, least_room_for_opening * cell->openings[face]);
        }
    }
}

static void list_cells(draughtsman *d) {
    int size = lattice_size(d->on->lattice);
    for (int i = 0; i < size; i++) {
        d->slots[i] = d->wet[i] ? d->made.count++ : NONE;
    }
    d->made.cells = allocate((size_t)d->made.count, sizeof *d->made.cells);
    for (int i = 0; i < size; i++) {
        if (d->wet[i])
            d->made.cells[d->slots[i]] = (pipe_cell){i, NONE, .room = samples_share(d->wet[i])};
    }
    join_cells(d);
}

// Exact for the shapes whose area a user knows.
static double area_of(const shape *s, double covered) {
    if (s->type == SHAPE_BOX)
        return 4 * s->half_size[0] * s->half_size[1];
    return s->type == SHAPE_CIRCLE ? M_PI * s->radius * s->radius : covered;
}

// Gathers what an object covers into `own`, and returns the share of a wet cell that it must cover
// to have it. However small it is, it has the cells that it covers best.
static float gather(draughtsman *d, const object *o, const coverage *covered) {
    float best = 0;
    for (int i = 0; i < covered->count; i++) {
        int index = covered->cells[i].index;
        d->own[index] |= covered->cells[i].bits;
        if (d->wet[index])
            best = max(best,
                       samples_share(d->own[index] & d->wet[index]) / samples_share(d->wet[index]));
    }
    return min(object_holds_liquid(o) ? terminal_share : valve_share, 0.75f * best);
}

// Where fittings overlap, a valve has the cell, and else the last by name.
static piece claim(draughtsman *d, const object *o, const coverage *covered, const bool *is_valve) {
    piece made = {.cells = allocate((size_t)covered->count, sizeof(int))};
    float least = gather(d, o, covered);
    for (int i = 0; i < covered->count; i++) {
        int index = covered->cells[i].index;
        float share = samples_share(d->own[index] & d->wet[index]);
        d->own[index] = 0;
        made.area += share * d->on->cell_size.x * d->on->cell_size.y;
        if (share == 0 || share < least * samples_share(d->wet[index]))
            continue;
        pipe_cell *cell = &d->made.cells[d->slots[index]];
        made.cells[made.count++] = d->slots[index];
        if (o->type == OBJECT_VALVE ||
            (is_terminal(o) && (cell->fitting == NONE || !is_valve[cell->fitting])))
            cell->fitting = d->made.piece_count;
    }
    made.area = fmax(area_of(&o->shape, made.area), 1e-6 * d->on->cell_size.x * d->on->cell_size.y);
    return made;
}

static void draw_pieces(draughtsman *d) {
    const scene *description = d->stage->scene;
    coverage *covered = allocate(description->object_count, sizeof *covered);
    bool *is_valve = allocate(description->object_count, sizeof *is_valve);
    for (size_t i = 0; i < description->object_count; i++) {
        if (object_holds_liquid(&description->objects[i]))
            covered[i] = recall_or_cover(d, i);
        for (int j = 0; j < covered[i].count; j++)
            d->wet[covered[i].cells[j].index] |= covered[i].cells[j].bits;
    }
    list_cells(d);

    d->made.pieces = allocate(description->object_count, sizeof *d->made.pieces);
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        if (!is_piece(o))
            continue;
        if (!object_holds_liquid(o))
            covered[i] = cover(d, i);
        is_valve[d->made.piece_count] = o->type == OBJECT_VALVE;
        piece made = claim(d, o, &covered[i], is_valve);
        made.digest = piece_digest(d->stage, d->shapes, d->on, i);
        if (object_holds_liquid(o))
            made.covered = covered[i];
        else
            coverage_clear(&covered[i]);
        d->made.pieces[d->made.piece_count++] = made;
    }
    free(is_valve);
    free(covered);
}

layout layout_make(const stage *where, const outlines *shapes, const layer *on, layout *last) {
    size_t size = (size_t)lattice_size(on->lattice);
    draughtsman d = {where,
                     shapes,
                     on,
                     allocate(size, sizeof(samples)),
                     allocate(size, sizeof(samples)),
                     allocate(size, sizeof(int)),
                     last,
                     .made.digest = layout_digest(where, shapes, on)};
    flood_world(&d);
    draw_pieces(&d);
    d.made.words = layout_find_words(&d.made, on->lattice);
    free(d.slots);
    free(d.own);
    free(d.wet);
    return d.made;
}

void layout_clear(layout *l) {
    for (int i = 0; i < l->piece_count; i++) {
        free(l->pieces[i].cells);
        coverage_clear(&l->pieces[i].covered);
    }
    free(l->pieces);
    free(l->cells);
    free(l->words);
    *l = (layout){0};
}
