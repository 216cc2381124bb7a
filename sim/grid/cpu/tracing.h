// shaders/grid/trace.h for a stretch of points. All are traced as if there were no solids, and then
// the few that come near one are traced again.
#pragma once

#include "shaders/grid/trace.h"
#include "sim/grid/cpu/walking.h"

// The taps of each point. Gathering takes four points at a time, so the last four are made up.
typedef struct tap_list {
    _Alignas(64) float right[STRETCH_LENGTH];
    float up[STRETCH_LENGTH];
    int lowest[STRETCH_LENGTH];
} tap_list;

// The values at the taps of four points.
typedef struct corners {
    vec4 lower_left;
    vec4 lower_right;
    vec4 upper_left;
    vec4 upper_right;
} corners;

NATIVE_PART void find_taps(lattice l, int axis, vec2 scale, const points *at, int count,
                           tap_list *found) {
    vector_for (int i = 0; i < count; i++) {
        taps t = face_taps(l, axis, vec2(at->x[i] * scale.x, at->y[i] * scale.y));
        found->lowest[i] = face_index(l, axis, t.x, t.y);
        found->right[i] = t.right;
        found->up[i] = t.up;
    }
    for (int i = count; i % 4 != 0; i++) {
        found->lowest[i] = 0;
        found->right[i] = 0;
        found->up[i] = 0;
    }
}

// Two neighbours from each place. That is half the loads of gathering them one by one.
NATIVE_PART vec4 two_pairs(const float *first, const float *second) {
    typedef double pairs __attribute__((vector_size(16)));
    double low;
    double high;
    memcpy(&low, first, sizeof low);
    memcpy(&high, second, sizeof high);
    return (vec4)(pairs){low, high};
}

NATIVE_PART vec4 lefts(vec4 a, vec4 b) {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6);
}

NATIVE_PART vec4 rights(vec4 a, vec4 b) {
    return __builtin_shufflevector(a, b, 1, 3, 5, 7);
}

NATIVE_PART corners gather_corners(const float *values, int stride, const int *lowest) {
    const float *above = values + stride;
    vec4 a = two_pairs(values + lowest[0], values + lowest[1]);
    vec4 b = two_pairs(values + lowest[2], values + lowest[3]);
    vec4 c = two_pairs(above + lowest[0], above + lowest[1]);
    vec4 d = two_pairs(above + lowest[2], above + lowest[3]);
    return (corners){lefts(a, b), rights(a, b), lefts(c, d), rights(c, d)};
}

NATIVE_PART vec4 load_four(const float *first) {
    vec4 four;
    memcpy(&four, first, sizeof four);
    return four;
}

NATIVE_PART void store_four(float *first, vec4 four) {
    memcpy(first, &four, sizeof four);
}

// Of any buffer of faces, at points whose coordinates are scaled first.
NATIVE_PART void sample_faces(const float *values, lattice l, int axis, vec2 scale,
                              const points *at, int count, float *found) {
    tap_list t;
    find_taps(l, axis, scale, at, count, &t);
    for (int i = 0; i < count; i += 4) {
        corners c = gather_corners(values, l.stride, &t.lowest[i]);
        vec4 right = load_four(&t.right[i]);
        vec4 lower = mix(c.lower_left, c.lower_right, right);
        vec4 upper = mix(c.upper_left, c.upper_right, right);
        store_four(&found[i], mix(lower, upper, load_four(&t.up[i])));
    }
}

// In the grid's cells a step.
NATIVE_PART void sample_velocity(const float *velocity, carrier c, const points *at, int count,
                                 points *found) {
    sample_faces(velocity, c.grid, 0, c.coarsening, at, count, found->x);
    sample_faces(velocity, c.grid, 1, c.coarsening, at, count, found->y);
}

NATIVE_PART vec2 refined(carrier c, vec2 velocity) {
    return vec2(velocity.x * c.refinement.x, velocity.y * c.refinement.y);
}

// A stretch's paths, with its points one cell apart.
typedef struct path_list {
    points starts;
    points ends;
    int clearances[STRETCH_LENGTH];
    vec2 first;
    int count;
} path_list;

NATIVE_PART void trace_listed(const float *velocity, const uint *cells, carrier c, int *listed,
                              int count, path_list *paths) {
    points goals;
    points halfway;
    for (int i = 0; i < count; i++) {
        vec2 p = path_origin(paths->first, listed[i]);
        set_point(&goals, i, trace_halfway(p, point(&paths->starts, listed[i])));
    }
    walk_paths(cells, c, paths->first, listed, count, &goals);
    sample_velocity(velocity, c, &goals, count, &halfway);
    for (int i = 0; i < count; i++) {
        vec2 p = path_origin(paths->first, listed[i]);
        set_point(&goals, i, moved(p, refined(c, point(&halfway, i)), -1));
    }
    walk_paths(cells, c, paths->first, listed, count, &goals);
    for (int i = 0; i < count; i++)
        set_point(&paths->ends, listed[i], point(&goals, i));
}

// Finds the departure points, and how far the paths would reach if there were no solids.
NATIVE_PART void trace_paths(const float *velocity, const uint *cells, carrier c, path_list *paths,
                             float *reaches) {
    vec2 first = paths->first;
    int count = paths->count;
    points halfway;
    vector_for (int i = 0; i < count; i++)
        set_point(&paths->ends, i, trace_halfway(path_origin(first, i), point(&paths->starts, i)));
    sample_velocity(velocity, c, &paths->ends, count, &halfway);

    int marks[STRETCH_LENGTH];
    vector_for (int i = 0; i < count; i++) {
        vec2 p = path_origin(first, i);
        vec2 departure = moved(p, refined(c, point(&halfway, i)), -1);
        set_point(&paths->ends, i, departure);
        reaches[i] = trace_reach(p, point(&paths->starts, i), departure);
        marks[i] = is_near_solid(c, paths->clearances[i], reaches[i]);
    }

    int listed[STRETCH_LENGTH];
    int near_count = list_marked(marks, count, listed);
    if (near_count > 0)
        trace_listed(velocity, cells, c, listed, near_count, paths);
}
