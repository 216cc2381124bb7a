// A square world under four stirrers. They push as many cells a tick at every size, so that a
// larger grid is never an easier one.
#pragma once

#include "server/cli/bench/stopwatch.h"

enum {
    WARM_UP_TICKS = 150,
    GRID_STATE_BYTES = 24, // A cell's velocity, pressure and RGB dye, as floats.
};

typedef struct trial {
    int across; // In cells.
    sim *sim;
    textbook *baseline;
    int tick;
    double worst_residual;
    double iterations;
} trial;

// Takes the objects.
scene *trial_scene(int across, json_t *objects, fault *f);
textbook_input trial_stir(int across, int tick);
// A `lap_work`, which stirs and steps the trial's sim.
bool trial_step(void *context, fault *f);
// Times the ticks of a new world of that scene, after some that only warm it up.
bool trial_time(device *d, const scene *description, int across, int64_t warm_up_ticks,
                int64_t ticks, lap_time *time, fault *f);

void set_figure(json_t *row, const char *key, double value);
