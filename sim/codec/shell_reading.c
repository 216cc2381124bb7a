// Reads a liquid's shell, and its fields there, out of a sim.

#include <stdlib.h>

#include "sim/sim_parts.h"

static particle_field stored(const sim *s, const char *name) {
    fault f;
    const field *which = scene_find_field(s->scene, name, &f);
    CHECK(which && which->site == SITE_PARTICLES);
    return s->type->particles(s->solver, (size_t)(which - s->scene->kind->fields));
}

bool sim_read_shell(sim *s, int *pitch, size_t max_points, struct shell *found, fault *f) {
    if (!s->shell_finder)
        s->shell_finder = shell_finder_create(s->device, f);
    if (!s->shell_finder)
        return false;
    particle_field positions = stored(s, "position");
    shell_source source = {
        .positions = positions.values,
        .ids = stored(s, "id").values,
        .dye = stored(s, "dye").values,
        .count = positions.set.count,
        .dimensions = s->scene->dimensions,
        .size = s->scene->size,
        .spacing = positions.set.spacing,
    };
    return shell_finder_run(s->shell_finder, &source, pitch, max_points, found, f);
}

static size_t find_id(const float *ids, size_t count, float id) {
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        low += ids[low + half] <= id ? half : 0;
        count -= half;
    }
    return low;
}

// Only views for debugging ask for these, so the whole field is read.
static bool pick_by_id(sim *s, const field *which, size_t channels, float *values, fault *f) {
    size_t count;
    const vec4 *claimants = shell_finder_claimants(s->shell_finder, &count);
    field_shape layout;
    float *ids = sim_read_field(s, scene_find_field(s->scene, "id", f), &layout, f);
    float *all = ids ? sim_read_field(s, which, &layout, f) : NULL;
    bool is_read = all != NULL;
    for (size_t i = 0; is_read && i < count; i++) {
        size_t place = find_id(ids, layout.lengths[0], claimants[i][3]);
        memcpy(&values[i * channels], &all[place * channels], channels * sizeof *values);
    }
    free(ids);
    free(all);
    return is_read;
}

float *sim_read_shell_field(sim *s, const field *which, fault *f) {
    size_t count;
    const vec4 *claimants = shell_finder_claimants(s->shell_finder, &count);
    size_t channels = (size_t)(which->channels ? which->channels : s->scene->dimensions);
    float *values = allocate(count * channels + 1, sizeof *values);
    if (which->look == LOOK_COLOUR) {
        for (size_t i = 0; i < count; i++)
            memcpy(&values[i * channels], &claimants[i], channels * sizeof *values);
    } else if (!pick_by_id(s, which, channels, values, f)) {
        free(values);
        return NULL;
    }
    return values;
}
