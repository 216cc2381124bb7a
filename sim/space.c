#include "sim/space.h"

vector vector_unit(vector v) {
    double length = vector_length(v);
    return length > 0 ? vector_times(v, 1 / length) : v;
}

quaternion quaternion_of_turn(vector turn) {
    double half_angle = vector_length(turn) / 2;
    return (quaternion){vector_times(vector_unit(turn), sin(half_angle)), cos(half_angle)};
}

vector turn_of_quaternion(quaternion q) {
    double angle = 2 * atan2(vector_length(q.part), fabs(q.scalar));
    return vector_times(vector_unit(q.part), q.scalar < 0 ? -angle : angle);
}

vector turn_apply(vector turn, vector v) {
    quaternion q = quaternion_of_turn(turn);
    vector twice = vector_times(vector_cross(q.part, v), 2);
    return vector_plus(vector_along(v, twice, q.scalar), vector_cross(q.part, twice));
}

vector turn_compose(vector first, vector second) {
    vector normal = vector_cross(second, first);
    if (vector_dot(normal, normal) == 0)
        return vector_plus(first, second);

    quaternion a = quaternion_of_turn(second);
    quaternion b = quaternion_of_turn(first);
    vector part = vector_along(vector_cross(a.part, b.part), b.part, a.scalar);
    return turn_of_quaternion((quaternion){vector_along(part, a.part, b.scalar),
                                           a.scalar * b.scalar - vector_dot(a.part, b.part)});
}

vector turn_between(vector from, vector to) {
    return turn_compose(vector_times(from, -1), to);
}
