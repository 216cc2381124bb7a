// The time below which no step could go on a device: its state read and written once, at the speed
// of a bare copy, plus the dispatches that wait for each other, at the cost of empty ones.
#pragma once

#include "server/cli/bench/stopwatch.h"

typedef struct device_floor {
    double bytes_per_ms; // Those read and those written.
    double dispatch_ms;
} device_floor;

bool floor_measure(device *d, device_floor *found, fault *f);

// Sets `floor_ms` for a lap that must read or write so many bytes.
void floor_set_figure(json_t *row, const device_floor *limits, double bytes, const lap_time *lap);
