// Doing something at most so many times a second, and only when there is something new.
//
// Time is cut into slots of 1 / rate from the clock's origin. So all who ask for one rate are due
// together and share the work, worlds of one tick rate step together, and a missed slot is no debt.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct cadence {
    double rate;      // Zero is never.
    double slot;      // The last that was used.
    uint64_t version; // Of what was last sent. Versions count from 1.
} cadence;

// One that is due at once.
cadence cadence_start(double rate);

// Uses the slot that `now` is in, if it is a new one. Else lowers `*next` to when one begins.
bool cadence_take_slot(cadence *c, double now, double *next);
// The same, but only for a version that has not been sent yet.
bool cadence_take_version(cadence *c, uint64_t version, double now, double *next);
