// A flat network of conductances, solved exactly, and again at little cost when a few of them
// change.
//
// It takes nodes out by the star-mesh transform, a front at a time (Duff and Reid 1983). Nothing is
// ever subtracted, so any contrast is as exact as any other. A change refactors only the fronts
// between it and the root, and gives the same bits as starting anew.
#pragma once

#include "sim/pipes/dissection.h"

typedef struct circuit circuit;

// Every conductance starts at zero. NULL if it would take more than that many multiplications.
circuit *circuit_create(const graph *g, double most_work);
void circuit_destroy(circuit *c);

void circuit_set_link(circuit *c, int link, double conductance);
// To the ground, whose potential is zero.
void circuit_set_leak(circuit *c, int node, double conductance);

// Turns the current into each node into its potential. In a part that has no leak the currents must
// add up to zero, and one node is given a potential of zero.
void circuit_solve(circuit *c, double *values);
