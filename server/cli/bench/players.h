// Players who stir a world as people do: curved strokes of changing speed and colour, with rests.
#pragma once

#include "sim/scene/scene.h"

typedef struct player {
    uint64_t random;
    double at[2];
    double heading;
    double turning; // In radians a second.
    double speed;
    double dye[3];
    double seconds_left; // Of its stroke, or of its rest.
    bool is_resting;
} player;

player player_create(const scene *s, uint64_t seed);
// Its commands for the next tick, as an array.
json_t *player_move(player *p, const scene *s);
