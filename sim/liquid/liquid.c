// A liquid's life, and its step, which is a whole tick in one batch.

#include <stdlib.h>

#include "shaders/common/random.h"
#include "shaders/liquid/sph/kernels.h"
#include "sim/liquid/liquid_parts.h"
#include "sim/strokes.h"

const liquid_settings *liquid_settings_of(const liquid *l) {
    return &l->stage->scene->settings.liquid;
}

portion liquid_portion(const liquid *l, int first, int end) {
    return (portion){l->now, first, end, liquid_settings_of(l)->capacity, .amount = 1};
}

// A substep

static void accelerate(liquid *l, batch *b) {
    cloud *c = &l->particles;
    const cloud *walls = &l->walls.cloud;
    RUN_OVER(b, sph_force, l->bound, &l->now, .census = c->census, .starts = c->starts,
             .positions = c->positions[0].buffer, .velocities = c->velocities[0].buffer,
             .densities = l->densities, .wall_starts = walls->starts,
             .wall_positions = walls->positions[0].buffer,
             .wall_velocities = walls->velocities[0].buffer,
             .new_velocities = c->velocities[1].buffer);
    stores_swap(c->velocities);
}

static void move_particles(liquid *l, batch *b) {
    const cloud *c = &l->particles;
    RUN_OVER(b, sph_move, l->bound, &l->now, .census = c->census, .densities = l->densities,
             .ids = c->ids[0].buffer, .parts = l->cast.device_parts.buffer,
             .pool = l->cast.device_pool.buffer, .positions = c->positions[0].buffer,
             .velocities = c->velocities[0].buffer, .loads = l->cast.loads.buffer,
             .marks = l->supply.marks.counts.buffer);
}

static void move_parts(liquid *l, batch *b) {
    const cast *c = &l->cast;
    portion all = liquid_portion(l, 0, c->count);
    RUN_OVER(b, solids_move, c->count, &all, .ballasts = c->device_ballasts.buffer,
             .parts = c->device_parts.buffer, .loads = c->loads.buffer,
             .contacts = c->contacts.buffer);
}

static void find_densities(liquid *l, batch *b) {
    const cloud *c = &l->particles;
    RUN_OVER(b, sph_density, l->bound, &l->now, .census = c->census, .starts = c->starts,
             .positions = c->positions[0].buffer, .wall_starts = l->walls.cloud.starts,
             .wall_positions = l->walls.cloud.positions[0].buffer, .densities = l->densities,
             .velocities = c->velocities[0].buffer);
}

// It begins and ends with the particles sorted, and their densities known.
static void record_substep(liquid *l, bool do_walls_move, batch *b) {
    linings_take_loads(l, b);
    accelerate(l, b);
    stirring_push(l, b);
    supply_add(l, b);
    move_particles(l, b);
    supply_drain(l, b);
    move_parts(l, b);
    if (do_walls_move)
        linings_follow(l, b);
    cloud_sort(&l->particles, l->bound, &l->cells, b);
    find_densities(l, b);
}

// A tick

static void begin_substep(liquid *l, int index) {
    uint64_t seed = (uint64_t)l->stage->scene->seed;
    uint mixed = scrambled((uint)seed + scrambled((uint)(seed >> 32)));
    l->now.index = index;
    l->now.seed = scrambled(scrambled(mixed + (uint)l->stage->steps) + (uint)index);
}

static void hold_at(liquid *l, double compression) {
    l->compression = (float)fmax(compression, l->tuned.compression);
    liquid_hold(l->stage->scene, l->tuned, l->compression, &l->now);
}

static void begin_batch(liquid *l, bool is_stepping, batch *b) {
    l->bound = (int)l->counts[0];
    hold_at(l, l->compression);
    cast_pose(&l->cast, is_stepping, &l->now, b);
    begin_substep(l, 0);
}

static void end_batch(liquid *l, batch *b) {
    liquid_record_vitals(l, b);
    batch_download(b, l->particles.census, l->census, sizeof l->census);
    batch_download(b, l->walls.cloud.census, l->walls.census, sizeof l->walls.census);
}

static void step(void *solver, const stroke *strokes, size_t stroke_count, batch *b) {
    liquid *l = solver;
    int substeps = (int)l->tuned.substeps;
    begin_batch(l, true, b);
    stirring_plan(l, strokes, stroke_count, b);
    supply_plan(l, strokes, stroke_count, substeps, b);
    if (strokes_wipe(strokes, stroke_count))
        stirring_wipe(l, b);

    bool do_walls_move = cast_has_moving_solids(&l->cast);
    if (do_walls_move || l->stage->has_changed)
        linings_settle(l, b);
    for (int i = 0; i < substeps; i++) {
        begin_substep(l, i);
        hold_at(l, liquid_stiffened(l->stage->scene, l->tuned, l->compression));
        record_substep(l, do_walls_move, b);
    }
    stirring_tint(l, stage_step_seconds(l->stage), b);
    batch_download(b, l->cast.device_parts.buffer, l->cast.parts,
                   (size_t)l->cast.firsts[TROUPE_EMITTERS] * sizeof(part));
    end_batch(l, b);
}

// Loaded particles are in order already, and have their densities. They lack only their cells.
static void start(void *solver, batch *b) {
    liquid *l = solver;
    l->census[CENSUS_SORTED] = l->census[CENSUS_LISTED] = (int)l->counts[0];
    l->census[CENSUS_MOST] = (int)l->counts[1];
    batch_upload(b, l->particles.census, l->census, sizeof l->census);
    begin_batch(l, false, b);
    supply_plan(l, NULL, 0, 0, b);

    linings_settle(l, b);
    supply_add(l, b);
    cloud_sort(&l->particles, l->bound, &l->cells, b);
    if (l->supply.offers.count > 0) {
        find_densities(l, b);
        stirring_tint(l, 0, b);
    }
    end_batch(l, b);
}

static void take_census(void *solver) {
    liquid *l = solver;
    l->counts[0] = (float)l->census[CENSUS_SORTED];
    l->counts[1] = (float)l->census[CENSUS_MOST];
}

static bool finish(void *solver, batch *b, bool *is_finite) {
    (void)b;
    liquid *l = solver;
    take_census(l);
    *is_finite = cast_return_bodies(&l->cast) && liquid_is_finite(l);
    return true;
}

static load load_on(const void *solver, size_t object_index) {
    const liquid *l = solver;
    return cast_load_on(&l->cast, object_index, l->now);
}

// Its life

static void apply(void *solver, batch *b) {
    liquid *l = solver;
    l->tuned = liquid_tune(l->stage->scene);
    l->now = liquid_substep(l->stage->scene, l->tuned);
    liquid_hold(l->stage->scene, l->tuned, fmax(l->compression, l->tuned.compression), &l->now);
    cast_apply(&l->cast, b);
    linings_apply(&l->walls, &l->cast, b);
}

static void *create(stage *where, arena *memory) {
    liquid *l = allocate(1, sizeof *l);
    l->stage = where;
    size_t capacity = (size_t)liquid_settings_of(l)->capacity;
    cell_grid grid = liquid_substep(where->scene, liquid_tune(where->scene)).grid;

    l->particles = cloud_create(grid, capacity, memory);
    l->densities = arena_buffer(memory, capacity, sizeof(vec2));
    l->dye = arena_buffer(memory, capacity, sizeof(vec4));
    l->cells = scanner_create((size_t)grid.count, memory);
    cast_create(&l->cast, where, memory);
    linings_create(&l->walls, grid, memory);
    supply_create(&l->supply, (int)capacity, memory);
    stirring_create(&l->stirring, memory);
    survey_create(&l->vitals, memory);
    return l;
}

static void destroy(void *solver) {
    liquid *l = solver;
    survey_destroy(&l->vitals);
    stirring_destroy(&l->stirring);
    supply_destroy(&l->supply);
    linings_destroy(&l->walls);
    cast_destroy(&l->cast);
    scanner_destroy(&l->cells);
    cloud_destroy(&l->particles);
    free(l);
}

const solver_type liquid_solver = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .start = start,
    .finish_start = take_census,
    .step = step,
    .finish = finish,
    .list_stats = liquid_list_stats,
    .speed_limit = liquid_solid_speed_limit,
    .particles = liquid_particles,
    .gauges = &liquid_gauges,
    .load_on = load_on,
    .list_state = liquid_list_state,
};
