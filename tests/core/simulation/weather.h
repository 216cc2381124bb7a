// All that a hub does not control, drawn from one seed: which of its threads gets on and when, and
// how its disk and its device fail.
#pragma once

#include "sim/compute/backend.h"
#include "tests/core/vault.h"

typedef struct fake_lane {
    task_queue waiting;
    task_queue done; // They have run, and the loop has not heard.
    size_t count;
    double stalled_until;
} fake_lane;

typedef struct weather {
    backend_ops faulty_ops;
    const backend_ops *real_ops;
    int submissions_left; // Until the device is lost. Negative is never.

    rig *rig;
    unsigned short random_state[3];
    fake_lane lanes[LANE_POOL + 1];
    bool is_calm; // Tasks go to the rig's own queue.
    double disk_fails_until;
} weather;

// The rig's next hub runs in this weather, once that is no longer calm.
void weather_start(weather *w, rig *r, unsigned seed);
// Ends every fault, and hands the tasks to the rig. It runs none of them.
void weather_calm(weather *w);

// From 0 up to 1.
double weather_draw(weather *w);
size_t weather_pick(weather *w, size_t count);
bool weather_chance(weather *w, double chance);

// Runs one task or finishes one, and returns whether the loop thread had a part in it.
bool weather_work(weather *w);
// Stalls a lane, breaks the disk for a while, or dooms the device.
void weather_worsen(weather *w);
