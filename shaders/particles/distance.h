// The signed distance to a form, which is negative inside it. Reads `pool`.
#ifndef SHADERS_PARTICLES_DISTANCE_H
#define SHADERS_PARTICLES_DISTANCE_H

#include "shaders/particles/form.h"

// Trilinear, at a place measured in nodes.
FORMULA float relief_at(READS(float, pool), form f, vec4 place) {
    int x = min(to_int(place[0]), f.columns - 2);
    int y = min(to_int(place[1]), f.rows - 2);
    int z = max(min(to_int(place[2]), f.layers - 2), 0);
    int i = f.first + (z * f.rows + y) * f.columns + x;
    int back = f.layers > 1 ? f.rows * f.columns : 0;

    vec4 left = vec4(pool[i], pool[i + f.columns], pool[i + back], pool[i + back + f.columns]);
    i++;
    vec4 right = vec4(pool[i], pool[i + f.columns], pool[i + back], pool[i + back + f.columns]);
    vec4 edges = mix(left, right, place[0] - to_float(x));
    float up = place[1] - to_float(y);
    return mix(mix(edges[0], edges[1], up), mix(edges[2], edges[3], up), place[2] - to_float(z));
}

FORMULA float form_distance(READS(float, pool), form f, vec4 local) {
    vec4 beyond = max(local, -local) - f.half_size;
    float outside = length3(max(beyond, NOTHING));
    if (f.columns > 0) {
        vec4 place = (clamp(local, -f.half_size, f.half_size) + f.half_size) / RELIEF_STEP;
        return outside + relief_at(PASS(pool), f, place);
    }
    float inside = min(max(beyond[0], max(beyond[1], beyond[2])), 0.0f);
    return outside + inside - f.half_size[3];
}

// The way out. Where there is none it is up.
FORMULA vec4 form_normal(READS(float, pool), form f, vec4 local) {
    vec4 slope = NOTHING;
    for (int axis = 0; axis < 3; axis++) {
        vec4 offset = along_axis(axis, 0.05f);
        slope[axis] = form_distance(PASS(pool), f, local + offset) -
                      form_distance(PASS(pool), f, local - offset);
    }
    float steepness = length3(slope);
    return steepness > 1e-4f ? slope / steepness : along_axis(1, 1.0f);
}

#endif
