// Whose turn it is on the device. The less a world's tick costs, the more urgent all of its tasks
// are, and they interrupt those of costlier worlds. So the costliest world slows first.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "server/core/executor.h"

struct hub;
struct world;

// Zero is a new world's: the least urgent, until a tick has shown its cost.
typedef struct standing {
    int urgency;
    // While this is higher, new tasks are parked, since they would overtake those in progress.
    int wanted_urgency;
    size_t task_count; // In progress.
    task_queue parked;
    double costs_ms[4]; // Of its last ticks.
    size_t tick_count;
} standing;

// Submits a task to LANE_DEVICE that touches the sims of these worlds, after their earlier ones.
// Several must be settled, and equally urgent. With none it is the least urgent.
void turn_submit(struct hub *h, struct world *const *worlds, size_t count, task *t);
bool turn_is_settled(const struct world *w);

void turn_note_tick(struct world *w, double cost_ms);
// For a world that is about to get another sim.
void turn_forget_costs(struct world *w);
