// What a liquid declares: its fields, and the arrays of its state.

#include "sim/liquid/liquid_parts.h"

double liquid_pressure_scale(const liquid *l) {
    double spacing = liquid_settings_of(l)->spacing;
    return l->stage->scene->params.liquid.density * l->now.stiffness * spacing * spacing;
}

particle_field liquid_particles(const void *solver, size_t field_index) {
    const liquid *l = solver;
    double spacing = liquid_settings_of(l)->spacing;
    particle_set set = {&l->particles, spacing, (int)l->counts[0], (int)l->counts[1]};
    if (field_index == LIQUID_BOUNDARY)
        set = (particle_set){&l->walls.cloud, spacing, l->walls.census[CENSUS_SORTED],
                             l->walls.count};

    particle_field made = {set, .stride = 4, .least = -INFINITY, .scale = 1};
    switch (field_index) {
    case LIQUID_ID:
        made.values = set.cloud->ids[0].buffer;
        made.stride = 1;
        break;
    case LIQUID_DENSITY:
        made.values = l->densities;
        made.stride = 2;
        made.scale = l->stage->scene->params.liquid.density;
        break;
    case LIQUID_PRESSURE:
        made = (particle_field){set, l->densities, .stride = 2, .offset = -1,
                                .scale = liquid_pressure_scale(l)};
        break;
    case LIQUID_NEIGHBORS:
    case LIQUID_DYE:
        made.values = l->dye;
        made.is_by_id = true;
        made.first = field_index == LIQUID_DYE ? 0 : 3;
        break;
    default:
        made.values = field_index == LIQUID_VELOCITY ? set.cloud->velocities[0].buffer
                                                     : set.cloud->positions[0].buffer;
        made.scale = spacing;
    }
    return made;
}

// The counts come first, since the lengths of the others follow from them.
size_t liquid_list_state(void *solver, state_array *arrays) {
    liquid *l = solver;
    const cloud *c = &l->particles;
    size_t count = (size_t)l->counts[0];
    size_t ids_used = (size_t)max(l->counts[1], l->counts[0]);
    arrays[0] = state_list("counts", NULL, 2, 1);
    arrays[0].on_host = l->counts;
    arrays[0].is_indices = true;
    arrays[0].limit = (float)liquid_settings_of(l)->capacity + 1;
    arrays[1] = state_list("positions", c->positions[0].buffer, count, 4);
    arrays[2] = state_list("velocities", c->velocities[0].buffer, count, 4);
    arrays[3] = state_list("ids", c->ids[0].buffer, count, 1);
    arrays[3].is_indices = true;
    arrays[3].limit = l->counts[1];
    arrays[4] = state_list("densities", l->densities, count, 2);
    arrays[5] = state_list("dye", l->dye, ids_used, 4);
    arrays[6] = state_list("free_ids", l->supply.free_ids, ids_used - count, 1);
    arrays[6].first = count;
    arrays[6].limit = arrays[0].limit;
    arrays[7] = state_list("compression", NULL, 1, 1);
    arrays[7].on_host = &l->compression;
    return 8;
}
