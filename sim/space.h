// Vectors and turns on the host. A turn is a rotation vector: its axis, times its angle.
#pragma once

#include <math.h>

typedef struct vector {
    double x;
    double y;
    double z;
} vector;

typedef struct quaternion {
    vector part;
    double scalar;
} quaternion;

static inline vector vector_of(const double values[3]) {
    return (vector){values[0], values[1], values[2]};
}

static inline double vector_part(vector v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline vector vector_times(vector v, double factor) {
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline vector vector_plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector vector_minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

// `a`, moved by `amount` times `way`.
static inline vector vector_along(vector a, vector way, double amount) {
    return vector_plus(a, vector_times(way, amount));
}

static inline double vector_dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector vector_cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(vector v) {
    return sqrt(vector_dot(v, v));
}

// Zero stays zero.
vector vector_unit(vector v);

quaternion quaternion_of_turn(vector turn);
// Its angle is at most half a circle.
vector turn_of_quaternion(quaternion q);

vector turn_apply(vector turn, vector v);
// `first`, and then `second`. About one axis the angles add, however many circles they make.
vector turn_compose(vector first, vector second);
// What must follow `from` to give `to`.
vector turn_between(vector from, vector to);
