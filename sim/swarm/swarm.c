// A swarm's life, and its step.

#include <stdlib.h>

#include "sim/swarm/swarm_parts.h"

// A step

static void plan_step(swarm *s, const stroke *strokes, size_t stroke_count, batch *b) {
    s->rules.now.seed = scrambled(s->rules.now.nature + scrambled((uint)s->stage->steps + 1));
    s->rules.now.time = (double)s->stage->steps * stage_step_seconds(s->stage);
    props_pose(&s->props, b);
    s->rules.now.refuge = swarm_find_refuge(&s->props, s->rules.now);
    forces_plan(s, strokes, stroke_count, b);
}

static void drift(swarm *s, batch *b) {
    RUN_OVER(b, swarm_drift, s->rules.now.count, &s->rules.now, .lures = s->device_lures.buffer,
             .dabs = s->device_dabs.buffer, .props = s->props.device_props.buffer,
             .pool = s->props.device_pool.buffer, .positions = s->all.positions[0].buffer,
             .velocities = s->all.velocities[0].buffer);
}

static void flock(swarm *s, batch *b) {
    cloud *c = &s->all;
    cloud_sort(c, s->rules.now.count, &s->cells, b);
    RUN_OVER(b, swarm_flock, s->rules.now.count, &s->rules, .lures = s->device_lures.buffer,
             .dabs = s->device_dabs.buffer, .props = s->props.device_props.buffer,
             .pool = s->props.device_pool.buffer, .starts = c->starts,
             .positions = c->positions[0].buffer, .velocities = c->velocities[0].buffer,
             .ids = c->ids[0].buffer, .new_positions = c->positions[1].buffer,
             .new_velocities = c->velocities[1].buffer, .neighbours = s->neighbours);
    stores_swap(c->positions);
    stores_swap(c->velocities);
}

static void step(void *solver, const stroke *strokes, size_t stroke_count, batch *b) {
    swarm *s = solver;
    plan_step(s, strokes, stroke_count, b);
    if (s->rules.now.is_flock)
        flock(s, b);
    else
        drift(s, b);
    swarm_record_vitals(s, b);
}

// A loaded swarm takes the place of the one that hatched when it was created.
static void start(void *solver, batch *b) {
    swarm *s = solver;
    plan_step(s, NULL, 0, b);
    s->census[CENSUS_LISTED] = s->rules.now.count;
    batch_upload(b, s->all.census, s->census, sizeof s->census);
    if (!s->has_hatched)
        RUN_OVER(b, swarm_hatch, s->rules.now.count, &s->rules.now, .lures = s->device_lures.buffer,
                 .props = s->props.device_props.buffer, .pool = s->props.device_pool.buffer,
                 .positions = s->all.positions[0].buffer, .velocities = s->all.velocities[0].buffer,
                 .ids = s->all.ids[0].buffer);
    s->has_hatched = true;
    swarm_record_vitals(s, b);
}

static bool finish(void *solver, batch *b, bool *is_finite) {
    (void)b;
    *is_finite = swarm_is_finite(solver);
    return true;
}

// Its life

static void apply(void *solver, batch *b) {
    swarm *s = solver;
    props_apply(&s->props, b);
    s->rules = swarm_tune(s->stage->scene);
    s->rules.now.obstacle_count = s->props.obstacle_count;
    s->all.grid = s->rules.grid;
    s->all.scale = s->rules.cell_scale;
}

static void create_individuals(swarm *s, arena *memory) {
    const swarm_settings *settings = &s->stage->scene->settings.swarm;
    size_t count = (size_t)settings->count;
    size_t sorted = settings->is_flock ? count : 1;
    int cells = settings->is_flock ? swarm_most_cells(s->stage->scene) : 1;
    s->all = cloud_create((cell_grid){.count = cells}, sorted, memory);
    cloud_allow_crowds(&s->all, sorted, memory);
    s->cells = scanner_create((size_t)cells, memory);
    s->neighbours = arena_buffer(memory, sorted, sizeof(float));
    if (settings->is_flock)
        return;
    s->all.positions[0] = store_create(memory, count, sizeof(vec4));
    s->all.velocities[0] = store_create(memory, count, sizeof(vec4));
}

static void *create(stage *where, arena *memory) {
    swarm *s = allocate(1, sizeof *s);
    s->stage = where;
    create_individuals(s, memory);
    s->props = props_create(where, memory);
    s->device_lures = store_create(memory, 16, sizeof(lure));
    s->device_dabs = store_create(memory, 16, sizeof(dab));
    s->vitals = poll_create(memory);
    s->map = density_map_create(where->scene, memory);
    return s;
}

static void destroy(void *solver) {
    swarm *s = solver;
    poll_destroy(&s->vitals);
    store_destroy(&s->device_dabs);
    store_destroy(&s->device_lures);
    props_destroy(&s->props);
    scanner_destroy(&s->cells);
    cloud_destroy(&s->all);
    free(s->dabs);
    free(s->lures);
    free(s);
}

const solver_type swarm_solver = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .start = start,
    .step = step,
    .finish = finish,
    .list_stats = swarm_list_stats,
    .image = swarm_image,
    .develop = swarm_develop,
    .particles = swarm_particles,
    .pick_first = swarm_pick_first,
    .gauges = &swarm_gauges,
    .list_state = swarm_list_state,
};
