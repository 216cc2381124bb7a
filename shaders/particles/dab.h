// A stroke in space.
#ifndef SHADERS_PARTICLES_DAB_H
#define SHADERS_PARTICLES_DAB_H

#include "shaders/common/gaussian.h"
#include "shaders/common/space.h"

STRUCT(dab) {
    vec4 center; // Its fourth number is the radius.
    vec4 axis;   // Of a line: a unit vector, and then half the length. Else nothing.
    vec4 value;  // A dye; or a velocity, and then a pull.
};

// From a place to the nearest point of the stroke.
FORMULA vec4 way_to_dab(dab d, vec4 at) {
    float along = clamp(dot3(at - d.center, d.axis), -d.axis[3], d.axis[3]);
    return spatial(d.center + d.axis * along - at);
}

FORMULA float dab_weight_at(dab d, vec4 at) {
    float radius = d.center[3];
    vec4 way = way_to_dab(d, at) / radius;
    if (dot3(way, way) > DAB_REACH * DAB_REACH)
        return 0.0f;
    if (d.axis[3] == 0.0f)
        return fast_exp(-dot3(way, way));

    vec4 across = cross3(way, d.axis);
    return dabs_along(dot3(at - d.center, d.axis) / radius, d.axis[3] / radius) *
           fast_exp(-dot3(across, across));
}

FORMULA vec4 dab_kick_at(dab d, vec4 at) {
    float weight = dab_weight_at(d, at);
    if (weight == 0.0f)
        return NOTHING;
    vec4 way = way_to_dab(d, at);
    return spatial(d.value + way * (d.value[3] / max(length3(way), 0.5f))) * weight;
}

#endif
