#include "sim/grid/loads.h"

#include <stdlib.h>

#include "sim/grid/grid_parts.h"

enum {
    CELLS_PER_PATCH = 1024,
    MAX_PATCHES = 32768,
    FIRST_CAPACITY = 64,
};

void loads_create(loads *l, arena *memory) {
    *l = (loads){
        .device_patches = store_create(memory, FIRST_CAPACITY, sizeof(load_patch)),
        .device_results = store_create(memory, FIRST_CAPACITY, sizeof(vec4)),
    };
}

void loads_destroy(loads *l) {
    store_destroy(&l->device_patches);
    store_destroy(&l->device_results);
    free(l->patches);
    free(l->results);
}

// For each object. The caller frees them.
static bool *find_weighed(const scene *description) {
    bool *is_weighed = allocate(description->object_count, sizeof *is_weighed);
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        if (o->type == OBJECT_PROBE && o->probe.source == PROBE_OBJECT &&
            o->probe.measure != MEASURE_POSITION_X && o->probe.measure != MEASURE_POSITION_Y)
            is_weighed[scene_find(description, o->probe.operands[0]) - description->objects] = true;
    }
    return is_weighed;
}

static void add_patches(loads *l, window whole, int owner, int limit) {
    int rows = whole.y1 - whole.y0;
    int count = min(min(rows * (whole.x1 - whole.x0) / CELLS_PER_PATCH + 1, limit), rows);
    l->patches = reallocate(l->patches, l->count + (size_t)count, sizeof *l->patches);
    for (int i = 0; i < count; i++)
        l->patches[l->count++] = (load_patch){window_band(whole, i, count), owner};
}

void loads_plan(loads *l, const scene *description, const solids *placed, batch *b) {
    bool *is_weighed = find_weighed(description);
    l->count = 0;
    for (int i = 0; i < placed->count; i++) {
        if (is_weighed[placed->objects[i]])
            add_patches(l, placed->obstacles[i].reach, FIRST_OBSTACLE + i,
                        MAX_PATCHES / placed->count);
    }
    free(is_weighed);

    l->results = reallocate(l->results, l->count, sizeof *l->results);
    store_upload(&l->device_patches, l->patches, l->count, b);
    store_reserve(&l->device_results, l->count, b);
}

void grid_record_loads(void *solver, batch *b) {
    grid *g = solver;
    loads *l = &g->loads;
    if (l->count == 0)
        return;
    load_params params = {g->flow.lattice, g->flow.cell_size, layer_metric(&g->flow),
                          viscosity_rates(g)};
    projection_find_gauge(&g->projection, viscosity_mean_rate(g), b);
    RUN(b, reading_load, 1, (int)l->count, &params, .velocity = g->velocity,
        .pressure = g->projection.pressure, .means = g->projection.means, .cells = g->flow.cells,
        .cuts = g->walls.cuts, .bodies = g->walls.bodies.buffer,
        .patches = l->device_patches.buffer, .loads = l->device_results.buffer);
    batch_download(b, l->device_results.buffer, l->results, l->count * sizeof(vec4));
}

load grid_load_on(const void *solver, size_t object_index) {
    const grid *g = solver;
    double scale = grid_pressure_scale(g);
    load total = {0};
    for (size_t i = 0; i < g->loads.count; i++) {
        if (g->walls.solids.objects[g->loads.patches[i].owner - FIRST_OBSTACLE] != object_index)
            continue;
        total.force.x += scale * g->loads.results[i][0];
        total.force.y += scale * g->loads.results[i][1];
        total.torque.z += scale * g->loads.results[i][2];
    }
    return total;
}
