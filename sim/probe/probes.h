// A world's probes and samples.
#pragma once

#include "sim/kind.h"
#include "sim/solver.h"

typedef struct probes probes;

probes *probes_create(const stage *where, void *solver, arena *memory);
void probes_destroy(probes *p);

// Takes up the probes of the stage's scene.
void probes_apply(probes *p, batch *b);
// Tells them that objects may have moved.
void probes_note_motion(probes *p);
void probes_record(probes *p, batch *b);
// Once the batch has run: a value for each probe, which lasts until the next `probes_apply`.
const double *probes_collect(probes *p, size_t *count);

void probes_record_samples(probes *p, measure what, const double (*points)[3], size_t count,
                           batch *b);
void probes_collect_samples(const probes *p, const double (*points)[3], size_t count,
                            double *values);
