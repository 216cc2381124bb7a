// A pipe world's life, and its step. Each stage of its flow is worked out only when what it depends
// on has changed: the layout, then the openings, and then the pressures and levels.

#include <stdlib.h>
#include <xxhash.h>

#include "shaders/grid/dye/kernels.h"
#include "sim/pipes/pipes_parts.h"
#include "sim/probe/image_gauges.h"
#include "sim/strokes.h"

typedef enum change {
    CHANGE_NONE,
    CHANGE_DRIVE,
    CHANGE_OPENINGS,
    CHANGE_LAYOUT,
} change;

// Following the scene

static setting setting_of(const pipes *p, const fitting *f) {
    const object *o = pipes_object(p, f);
    const plumbing *own = &o->plumbing;
    if (o->type == OBJECT_TANK)
        return (setting){1, LIQUID_WEIGHT * pipes_vessel(p, f)->level,
                         .top_pressure = LIQUID_WEIGHT * own->height};
    if (o->type == OBJECT_OUTLET || o->type == OBJECT_PIPE)
        return (setting){1, .pressure = own->pressure};
    vector direction =
        turn_apply(p->stage->placements[f->object].now.rotation, vector_of(own->direction));
    return (setting){
        .opening = o->type == OBJECT_VALVE ? o->opening : o->opening > 0,
        .pressure = own->pressure * o->opening,
        .flow = own->flow * o->opening,
        .direction = {direction.x, direction.y},
        .has_flow = own->has_flow,
    };
}

static bool are_alike(const setting *a, const setting *b) {
    return a->opening == b->opening && a->pressure == b->pressure && a->flow == b->flow &&
           a->top_pressure == b->top_pressure && a->direction[0] == b->direction[0] &&
           a->direction[1] == b->direction[1] && a->has_flow == b->has_flow;
}

static change take_settings(pipes *p) {
    change found = CHANGE_NONE;
    for (int i = 0; i < p->layout.piece_count; i++) {
        fitting *f = &p->fittings[i];
        setting now = setting_of(p, f);
        if (are_alike(&now, &f->set))
            continue;
        bool is_turned =
            f->type == OBJECT_VALVE && fmin(now.opening, f->set.opening) >= LEAST_OPENING;
        bool is_reshaped = (now.opening != f->set.opening && !is_turned) || f->type == OBJECT_PUMP;
        found = is_reshaped || found == CHANGE_OPENINGS ? CHANGE_OPENINGS : CHANGE_DRIVE;
        f->set = now;
        if (is_turned)
            hydraulics_turn(p, i);
    }
    return found;
}

static change take_params(pipes *p) {
    const pipes_settings *settings = pipes_settings_of(p);
    const pipes_params *params = &p->stage->scene->params.pipes;
    uint64_t maps = (settings->flow_map ? picture_digest(settings->flow_map) : 0) +
                    3 * (settings->source_map ? picture_digest(settings->source_map) : 0);
    const double numbers[] = {params->resistance, params->speed, settings->flips_green,
                              settings->blue_scales_speed};
    uint64_t before = p->flow_digest;
    p->flow_digest = XXH3_64bits_withSeed(numbers, sizeof numbers, maps);
    return p->flow_digest == before ? CHANGE_NONE : CHANGE_OPENINGS;
}

static void rebuild(pipes *p, batch *b) {
    layout last = p->layout;
    p->layout = layout_make(p->stage, &p->shapes, &p->layer, &last);
    layout_clear(&last);
    size_t count = (size_t)p->layout.count;
    free(p->fittings);
    free(p->fluxes);
    free(p->pressures);
    p->fittings = allocate((size_t)p->layout.piece_count, sizeof *p->fittings);
    p->fluxes = allocate(count, sizeof *p->fluxes);
    p->pressures = allocate(count, sizeof *p->pressures);
    p->wet = reallocate(p->wet, count, sizeof *p->wet);

    lattice l = p->layer.lattice;
    batch_upload(b, p->layer.cells, p->layout.words, (size_t)lattice_size(l) * sizeof(uint));
    RUN(b, pipes_wipe, l.columns, l.rows, &l, .shown = p->shown);
}

// Other objects may have come and gone between the pieces.
static void find_objects(pipes *p) {
    fitting *next = p->fittings;
    for (size_t i = 0; i < p->stage->scene->object_count; i++) {
        if (!is_piece(&p->stage->scene->objects[i]))
            continue;
        next->object = i;
        next++->type = p->stage->scene->objects[i].type;
    }
}

static change take_layout(pipes *p, batch *b) {
    bool is_new =
        !p->layout.words || layout_digest(p->stage, &p->shapes, &p->layer) != p->layout.digest;
    if (is_new)
        rebuild(p, b);
    find_objects(p);
    if (is_new) {
        hydraulics_clear(&p->hydraulics);
        hydraulics_create(p);
    }
    return is_new ? CHANGE_LAYOUT : CHANGE_NONE;
}

static void find_flow(pipes *p, double age, batch *b) {
    int found =
        p->stage->has_changed ? max((int)take_layout(p, b), (int)take_params(p)) : CHANGE_NONE;
    vessels_renew(p, age);
    found = max(found, (int)take_settings(p));
    if (found >= CHANGE_OPENINGS) {
        hydraulics_adjust(p);
        carrying_link(p, b);
    }
    if (found == CHANGE_NONE)
        return;
    if (pipes_settings_of(p)->flow_map) {
        painted_find_fluxes(p);
    } else {
        hydraulics_solve(p);
        duties_judge(p);
    }
    carrying_take_flow(p, b);
}

// A step

static void step(void *solver, const stroke *strokes, size_t stroke_count, batch *b) {
    pipes *p = solver;
    if ((p->stage->steps - 1) % (uint64_t)p->stage->scene->substeps == 0)
        p->solve_count = 0;
    find_flow(p, 1, b);
    brush_list_take_step(&p->paints, strokes, stroke_count, b);
    carrying_step(p, strokes_wipe(strokes, stroke_count), b);
}

// A loaded world has its terminals' dye already.
static void start(void *solver, batch *b) {
    pipes *p = solver;
    find_flow(p, 0, b);
    if (p->stage->steps == 0)
        carrying_hold(p, b);
}

static bool finish(void *solver, batch *b, bool *is_finite) {
    (void)b;
    vessels_advance(solver);
    *is_finite = true;
    return true;
}

// Its life

static outline_use choose_outline(const void *solver, const object *o) {
    lattice l = ((const pipes *)solver)->layer.lattice;
    return is_piece(o) ? (outline_use){l.columns, l.rows, false} : (outline_use){0};
}

static void apply(void *solver, batch *b) {
    pipes *p = solver;
    outlines_apply(&p->shapes, p->stage->scene, choose_outline, p, b);
    p->notes = reallocate(p->notes, p->stage->scene->object_count, sizeof *p->notes);
}

static void *create(stage *where, arena *memory) {
    const int *cells = where->scene->settings.pipes.cells;
    pipes *p = allocate(1, sizeof *p);
    p->stage = where;
    p->layer = (layer){
        .lattice = lattice_make(cells[0], cells[1], 0, vec2(0, 0)),
        .cell_size = {where->scene->size[0] / cells[0], where->scene->size[1] / cells[1]},
    };
    size_t size = (size_t)lattice_size(p->layer.lattice);
    p->layer.cells = arena_buffer(memory, size, sizeof(uint));
    p->dye = arena_buffer(memory, size, sizeof(vec4));
    p->carried = arena_buffer(memory, size, sizeof(vec4));
    p->shown = arena_buffer(memory, size, sizeof(vec4));
    p->no_shares = arena_buffer(memory, (size_t)(MAX_REGION + 1) * SHARES_SIZE, sizeof(vec4));
    p->device_wet = store_create(memory, 1, sizeof(wet_cell));
    p->device_fluxes = store_create(memory, 1, sizeof(vec4));
    p->device_pressures = store_create(memory, 1, sizeof(float));
    p->device_held = store_create(memory, 16, sizeof(vec4));
    p->device_tallies = store_create(memory, 48, sizeof(fixed_sum));
    outlines_create(&p->shapes, memory);
    brush_list_create(&p->paints, PAINT_DYE, &p->layer, where, &p->shapes, memory);
    return p;
}

static void destroy(void *solver) {
    pipes *p = solver;
    store *stores[] = {&p->device_wet, &p->device_fluxes, &p->device_pressures, &p->device_held,
                       &p->device_tallies};
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        store_destroy(stores[i]);
    void *arrays[] = {p->fittings, p->wet, p->fluxes, p->pressures, p->held, p->tallies, p->notes};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    brush_list_destroy(&p->paints);
    outlines_destroy(&p->shapes);
    hydraulics_clear(&p->hydraulics);
    layout_clear(&p->layout);
    free(p);
}

const solver_type pipes_solver = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .start = start,
    .step = step,
    .finish = finish,
    .list_stats = pipes_list_stats,
    .list_notes = pipes_list_notes,
    .image = pipes_image,
    .gauges = &image_gauges,
    .read_object = pipes_read_object,
    .list_state = pipes_list_state,
};
