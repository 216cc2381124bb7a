// From a value to an element. It is worked out in floats, which no decoder has to match.
#ifndef SHADERS_FILM_ELEMENT_H
#define SHADERS_FILM_ELEMENT_H

#include "shaders/film/kernels.h"

FORMULA int nearest_element(float value) {
    float kept = clamp(value, to_float(-FILM_TOP), to_float(FILM_TOP));
    return to_int(kept + (to_float(FILM_TOP) + 0.5f)) - FILM_TOP;
}

// Its slope is the same on both sides of 1.
FORMULA float dye_compressed(float dye) {
    return min(dye, 3.0f - 2.0f * inverse_sqrt(max(dye, 1.0f)));
}

FORMULA int element_of_value(int use, float per_element, float value) {
    return nearest_element((use == SHEET_DYE ? dye_compressed(value) : value) * per_element);
}

#endif
