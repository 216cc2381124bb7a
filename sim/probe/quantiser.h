// Rounds a field to 16-bit elements on the device, so that less is read back for a frame.
#pragma once

#include "sim/kind.h"
#include "sim/solver.h"

typedef struct quantiser quantiser;

// With room for any of the solver's fields.
quantiser *quantiser_create(device *d, const kind *world_kind, const void *solver, fault *f);
void quantiser_destroy(quantiser *q);

// As `sim_quantise_field`.
// It adds to the batch that develops the image, and submits it.
int16_t *quantiser_run(quantiser *q, field_image image, float finest_step, batch *b, double *scale,
                       fault *f);
// Only finds the step that it would take, within which the field's peak is at most 1023.
bool quantiser_find_step(quantiser *q, field_image image, float finest_step, batch *b,
                         float *step_size, fault *f);
