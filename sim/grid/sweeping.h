// The memory for what moving walls do to the fluid. A world takes it when a wall first moves.
#pragma once

#include "shaders/grid/sweep/kernels.h"
#include "sim/compute/compute.h"

typedef struct sweeping {
    mover *listed; // The host's copy of them, which must last until its batch has run.
    store movers;
    store wakes;
    store unswept;
    store ledgers;
    store factors;
} sweeping;

void sweeping_create(sweeping *s, arena *memory);
void sweeping_destroy(sweeping *s);
