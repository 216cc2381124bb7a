// What dabs along a line add up to. Lengths are in the dab's radii.
#ifndef SHADERS_GAUSSIAN_H
#define SHADERS_GAUSSIAN_H

#include "shaders/common/language.h"

// A dab is cut off this many radii out, where it is 1e-7 of its height.
#define DAB_REACH 4.0f

// Abramowitz and Stegun 7.1.26, good to 2e-7.
FORMULA float error_function(float x) {
    float t = 1.0f / (1.0f + 0.3275911f * fabsf(x));
    float high_terms = 1.421413741f + t * (-1.453152027f + t * 1.061405429f);
    float series = t * (0.254829592f + t * (-0.284496736f + t * high_terms));
    float size = 1.0f - series * fast_exp(-x * x);
    return x < 0.0f ? -size : size;
}

// On the line itself, at a place measured from its middle. It is an exact integral, so that pieces
// of a stroke add up to the whole.
FORMULA float dabs_along(float place, float half_length) {
    float covered = error_function(place + half_length) - error_function(place - half_length);
    return 0.88622693f * max(covered, 0.0f);
}

#endif
