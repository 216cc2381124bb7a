// A lost device. Worlds hold while it is opened again, and then each is rerun from its newest
// checkpoint to the tick that it had begun, in the same epoch.
#pragma once

#include "server/core/hub.h"

typedef enum outage_stage {
    OUTAGE_NONE,
    OUTAGE_LOST,
    OUTAGE_REOPENING,
    OUTAGE_RESTORING,
} outage_stage;

// Zero is none.
typedef struct outage {
    outage_stage stage;
    size_t loose_sims; // Creations and reruns, whose sims belong to no world.
    double retry_time;
    bool has_failed_to_open;
    struct world *restoring;
    struct rerun *rerun;
} outage;

// Takes what the device failed with, and returns whether that means that it is lost and will be
// opened again.
bool outage_note_fault(hub *h, const fault *f);
// Fails with `unavailable` until every world is back.
bool outage_check(const hub *h, fault *f);
void outage_advance(hub *h, double now, double *next);
