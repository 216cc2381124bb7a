// A world's probes and samples, measured on the device from the images that its solver declares.
#pragma once

#include "sim/kind.h"
#include "sim/solver.h"

typedef struct probes probes;

probes *probes_create(const kind *world_kind, const void *solver, arena *memory);
void probes_destroy(probes *p);

// Takes up the probes of a scene.
void probes_apply(probes *p, const scene *description, batch *b);
void probes_record(probes *p, batch *b);
// Once the batch has run: a value for each probe, which lasts until the next `probes_apply`.
const double *probes_collect(probes *p, size_t *count);

void probes_record_samples(probes *p, measure what, const double (*points)[3], size_t count,
                           batch *b);
void probes_collect_samples(const probes *p, const scene *description, const double (*points)[3],
                            size_t count, double *values);
