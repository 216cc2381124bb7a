#include "server/cli/bench/swarm_clips.h"

#include <math.h>

enum {
    MOST_NATIVE_BOIDS = 100000 // More would take minutes without a GPU.
};

// Each world is a metre square.

static json_t *make_sun(double x) {
    return json_pack("{ss s{s[ff] sf} sf sf s{s{s[ff] si}}}", "type", "attractor", "circle",
                     "center", x, 0.5, "radius", 0.03, "strength", 0.25, "swirl", 0.11, "motion",
                     "orbit", "center", 0.5, 0.5, "period", 14);
}

// Two suns that circle each other gather the particles into arms.
static json_t *make_swirl(json_int_t count) {
    return json_pack("{sI s{sf si sf sf} s{so so}}", "count", count, "params", "speed", 0.22,
                     "life", 6, "velocity_decay", 0.35, "variation", 0.6, "objects", "a",
                     make_sun(0.3), "b", make_sun(0.7));
}

// They fly every way in every cell, so no frame can be predicted from the last.
static json_t *make_spread(json_int_t count) {
    return json_pack("{sI s{sf sf}}", "count", count, "params", "speed", 0.3, "variation", 0.5);
}

// Each goes five times as far in a second as it sees.
static json_t *make_boids(json_int_t count) {
    double radius = sqrt(20 / M_PI / (double)count);
    return json_pack("{sI ss s{sf sf sf}}", "count", count, "behavior", "boids", "params", "radius",
                     radius, "speed", 5 * radius, "variation", 0.2);
}

swarm_clip swarm_clip_create(size_t index, const bench_options *options, bool is_gpu) {
    json_int_t count = options->particles ? options->particles : 1000000;
    json_int_t across = options->cells ? options->cells : 512;
    swarm_clip made;
    if (index == 0)
        made = (swarm_clip){"swirl", make_swirl(count)};
    else if (index == 1)
        made = (swarm_clip){"spread", make_spread(count)};
    else
        made = (swarm_clip){
            "boids", make_boids(is_gpu || count < MOST_NATIVE_BOIDS ? count : MOST_NATIVE_BOIDS)};
    json_object_update_new(made.document, json_pack("{ss s[ii] s[II]}", "kind", "swarm", "size", 1,
                                                    1, "cells", across, across));
    return made;
}
