// What a kind of world declares of each of its fields.
#pragma once

#include <stdbool.h>

// How a field is pictured.
typedef enum field_look {
    LOOK_COLOUR, // Three channels of linear light.
    LOOK_VECTOR, // A direction and a length.
    LOOK_SIGNED, // One channel, either side of zero.
    LOOK_SHARE,  // One channel, from 0 to 1.
} field_look;

// Where a field has its values.
typedef enum field_site {
    SITE_CELLS,
    SITE_PARTICLES, // In the order of their ids.
    SITE_BOUNDARY,  // The particles that walls are made of.
} field_site;

// A quantity that can be read out of a world.
typedef struct field {
    const char *name;
    const char *unit;
    int channels; // Zero is one for each of the world's dimensions.
    field_look look;
    float finest_step; // Quantising never resolves less than this.
    field_site site;
    bool is_flow_map; // A vector whose picture is data, as a pipe world's `flow_map` takes it.
} field;
