// The baseline of benchmarks: the stable fluids step as tutorials write it for a GPU. Its passes
// are force, advection, explicit diffusion, 20 Jacobi sweeps, projection and advection of one dye.
// The world is a square of one metre, at 60 ticks a second.
#pragma once

#include "sim/compute/device.h"

enum {
    TEXTBOOK_TICK_RATE = 60,
    TEXTBOOK_STIRRERS = 4,
};

// One tick's dabs of force, in metres and metres a second.
typedef struct textbook_input {
    double at[TEXTBOOK_STIRRERS][2];
    double velocity[TEXTBOOK_STIRRERS][2];
    double radius;
    double decay; // Per second.
} textbook_input;

typedef struct textbook textbook;

textbook *textbook_create(device *d, int side, fault *f);
void textbook_destroy(textbook *t);

bool textbook_step(textbook *t, const textbook_input *input, fault *f);
// Takes a step, and finds the share of the divergence that its projection left.
bool textbook_measure_step(textbook *t, const textbook_input *input, double *residual, fault *f);
