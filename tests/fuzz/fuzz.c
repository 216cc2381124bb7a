#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SITES = 2000,
    MAX_OBJECTS = 24,
};

static double stopped_clock(void *context) {
    (void)context;
    return 0;
}

static bool is_quick(const scene *s) {
    double sites = s->substeps;
    for (int axis = 0; axis < s->dimensions; axis++)
        sites *= s->size[axis] / scene_resolution(s);
    for (size_t i = 0; i < s->object_count; i++)
        sites = fmax(sites,
                     pow(shape_reach(&s->objects[i].shape) / scene_resolution(s), s->dimensions));
    const json_t *cells = tree_get(s->document, "dye_cells");
    double dye_cells =
        json_number_value(json_array_get(cells, 0)) * json_number_value(json_array_get(cells, 1));
    const json_t *flow = tree_get(s->document, "cells");
    double flow_cells =
        json_number_value(json_array_get(flow, 0)) * json_number_value(json_array_get(flow, 1));
    double capacity = fmax(json_number_value(tree_get(s->document, "capacity")),
                           (double)scene_count_individuals(s));
    return fmax(fmax(sites, capacity), fmax(dye_cells, flow_cells)) <= MAX_SITES &&
           s->object_count <= MAX_OBJECTS;
}

playback *fuzz_start(checkpoint *start) {
    static device *native;
    fault f;
    if (!native)
        native = device_open(&(device_options){.backend = BACKEND_CPU, .threads = 1}, &f);
    if (!is_quick(start->edition->scene)) {
        checkpoint_destroy(start);
        return NULL;
    }
    return playback_start(native, (time_source){.monotonic = stopped_clock, .utc = stopped_clock},
                          "w", start, &f);
}

void fuzz_finish(playback *p) {
    fault f;
    if (p && playback_tick(p, &f))
        json_decref(playback_result(p, &f));
    playback_destroy(p);
}
