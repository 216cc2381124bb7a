// What is known of a probe or a trigger after a tick, and how a trigger answers a reading.
#pragma once

#include "sim/scene/scene.h"

typedef enum crossing {
    CROSSING_NONE,
    CROSSING_ENTER,
    CROSSING_EXIT,
} crossing;

typedef struct watch {
    double value;        // A probe's reading, or that of a trigger's probe. NaN is none.
    uint64_t held_ticks; // Readings in a row past the threshold, while not yet entered.
    bool is_entered;
    crossing crossed; // In the last tick. After an entry, `then` is due in the next.
} watch;

void watch_observe(watch *w, const trigger *rule, double value, double tick_rate);
// Makes the last reading have had this outcome, whatever it had.
void watch_overrule(watch *w, crossing recorded);
