// Times many laps of the same work, on the device's clock and on the wall's.
#pragma once

#include "sim/sim.h"

typedef struct lap_time {
    double device_ms;
    double wall_ms;
    double dispatches; // That wait for each other.
} lap_time;

typedef bool lap_work(void *context, fault *f);

// Finds the mean of each clock, so that a slow tick counts for what it costs.
bool time_laps(device *d, int64_t count, lap_work *work, void *context, lap_time *mean, fault *f);

// The mean time of each kernel in a lap, in milliseconds by name.
json_t *profile_laps(device *d, int64_t count, lap_work *work, void *context, fault *f);

// The processor time that this thread has used.
double thread_time_ms(void);

// Keeps a GPU busy until its clocks are up. One that has been idle is at first under half as fast.
bool wake_device(device *d, fault *f);
