#include "sim/particles/dabs.h"

#include "sim/particles/vectors.h"
#include "sim/strokes.h"

static const double least_length_in_radii = 0.02;

dab dab_of(const stroke *s, const scene *description, double unit, double least_radius,
           vec4 value) {
    double radius = fmax(s->radius, least_radius * unit);
    double strength = pow(s->radius / radius, description->dimensions - s->has_to);
    stroke_line line = stroke_near_world(s, description, 2 * DAB_REACH * radius);

    dab made = {.center = vec4_of(vector_times(line.middle, 1 / unit), radius / unit)};
    double length_in_radii = 2 * line.half_length / radius;
    if (s->has_to && length_in_radii < least_length_in_radii)
        strength *= length_in_radii;
    else if (s->has_to)
        made.axis = vec4_of(line.heading, line.half_length / unit);
    made.value = value * (float)strength;
    return made;
}
