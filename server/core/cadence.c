#include "server/core/cadence.h"

#include <math.h>

cadence cadence_start(double rate) {
    return (cadence){.rate = rate, .slot = -INFINITY};
}

bool cadence_take_slot(cadence *c, double now, double *next) {
    // Without it, the very time that was given as the start of a slot could round to the one
    // before.
    const double rounding_slots = 1e-4;
    double slot = floor(now * c->rate + rounding_slots);
    if (slot <= c->slot) {
        *next = fmin(*next, (c->slot + 1) / c->rate);
        return false;
    }
    c->slot = slot;
    return true;
}

bool cadence_take_version(cadence *c, uint64_t version, double now, double *next) {
    if (c->rate == 0 || c->version == version || !cadence_take_slot(c, now, next))
        return false;
    c->version = version;
    return true;
}
