// What a swarm declares: its density map, the fields of its individuals, and its state.

#include "sim/swarm/swarm_parts.h"

// The sum of the map's channels, where the individuals are spread evenly.
static const double even_ink = 0.25;

// The density map

density_map density_map_create(const scene *description, arena *memory) {
    const swarm_settings *settings = &description->settings.swarm;
    const int *cells = settings->cells;
    double grain = swarm_grain(description);
    map_params params = {
        .cells = lattice_make(cells[0], cells[1], 0, vec2(0, 0)),
        .cells_per_grain = {cells[0] * grain / description->size[0],
                            cells[1] * grain / description->size[1]},
        .count = settings->count,
        .is_flock = settings->is_flock,
        .scale = even_ink * cells[0] * cells[1] / settings->count / MARK_WEIGHT,
    };
    size_t size = (size_t)lattice_size(params.cells);
    return (density_map){
        .params = params,
        .tallies = arena_buffer(memory, size, 4 * sizeof(uint)),
        .values = arena_buffer(memory, size, sizeof(vec4)),
        .cells = arena_buffer(memory, size, sizeof(uint)),
        .receipt = arena_buffer(memory, 1, sizeof(uint64_t)),
    };
}

field_image swarm_image(const void *solver, size_t field_index) {
    CHECK(field_index == SWARM_DENSITY_MAP);
    const swarm *s = solver;
    lattice l = s->map.params.cells;
    const double *size = s->stage->scene->size;
    return (field_image){
        .values = s->map.values,
        .cells = s->map.cells,
        .view = {l, 4, 3, {{0, 0, 1}, {1, 1, 1}, {2, 2, 1}}},
        .cell_size = {size[0] / l.columns, size[1] / l.rows},
    };
}

void swarm_develop(void *solver, size_t field_index, batch *b) {
    CHECK(field_index == SWARM_DENSITY_MAP);
    swarm *s = solver;
    density_map *map = &s->map;
    map->asked_for = s->stage->steps + 1;
    if (map->drawn_for == map->asked_for)
        return;
    lattice l = map->params.cells;
    RUN(b, swarm_blank, l.columns, l.rows, &map->params, .tallies = map->tallies,
        .cells = map->cells);
    RUN_OVER(b, swarm_mark, map->params.count, &map->params,
             .positions = s->all.positions[0].buffer, .velocities = s->all.velocities[0].buffer,
             .tallies = map->tallies);
    RUN(b, swarm_blur, l.columns, l.rows, &map->params, .tallies = map->tallies,
        .values = map->values);
    batch_upload(b, map->receipt, &map->asked_for, sizeof map->asked_for);
    batch_download(b, map->receipt, &map->drawn_for, sizeof map->drawn_for);
}

// Individuals

// As they lie.
static particle_field field_of(const swarm *s, size_t field_index) {
    const swarm_step *now = &s->rules.now;
    double grain = swarm_grain(s->stage->scene);
    particle_field made = {
        .set = {.spacing = grain, .count = now->count, .id_limit = now->count},
        .is_by_id = true,
        .stride = 4,
        .least = -INFINITY,
        .scale = 1,
    };
    bool is_with_position = field_index == SWARM_POSITION || field_index == SWARM_AGE;
    made.values = is_with_position ? s->all.positions[0].buffer : s->all.velocities[0].buffer;
    if (field_index == SWARM_POSITION || field_index == SWARM_VELOCITY)
        made.scale = grain;
    if (field_index == SWARM_AGE || field_index == SWARM_PHASE)
        made.first = 3;
    if (field_index == SWARM_ID)
        made.values = NULL;
    if (field_index == SWARM_NEIGHBORS && now->is_flock) {
        made.values = s->neighbours;
        made.stride = 1;
    } else if (field_index == SWARM_NEIGHBORS) {
        made.values = NULL;
        made.scale = 0;
    }
    return made;
}

// Boids are put in order in the positions that the next step will overwrite.
void swarm_pick_first(void *solver, size_t field_index, int most, batch *b) {
    const swarm *s = solver;
    particle_field from = field_of(s, field_index);
    pick_params params = {from.set.count, most, from.stride};
    if (s->rules.now.is_flock && from.values)
        RUN_OVER(b, swarm_pick, params.count, &params, .ids = s->all.ids[0].buffer,
                 .values = from.values, .picked = s->all.positions[1].buffer);
}

particle_field swarm_particles(const void *solver, size_t field_index) {
    const swarm *s = solver;
    particle_field made = field_of(s, field_index);
    if (s->rules.now.is_flock && made.values)
        made.values = s->all.positions[1].buffer;
    return made;
}

// The state

size_t swarm_list_state(void *solver, state_array *arrays) {
    const swarm *s = solver;
    size_t count = (size_t)s->rules.now.count;
    arrays[0] = state_list("positions", s->all.positions[0].buffer, count, 4);
    arrays[0].room = (const float *)&s->rules.now.size;
    arrays[1] = state_list("velocities", s->all.velocities[0].buffer, count, 4);
    if (!s->rules.now.is_flock)
        return 2;
    arrays[2] = state_list("ids", s->all.ids[0].buffer, count, 1);
    arrays[2].is_indices = true;
    arrays[2].limit = (float)count;
    arrays[3] = state_list("neighbors", s->neighbours, count, 1);
    return 4;
}
