// All that a store has of one world, read into memory off the loop thread.
#pragma once

#include "server/core/durable/timeline.h"
#include "server/core/history.h"
#include "server/core/journal.h"

// Start with the first three, which are only lent.
typedef struct remains {
    data_store *store;
    const char *world_name;
    const json_t *note;

    checkpoint *origin;
    timeline timeline;                // A mark has no state if it is damaged, or a needless spare.
    fault damage[TIMELINE_MAX_MARKS]; // For each mark.
    journal journal;
    json_t *events; // In order.
    json_t *keys;
    uint64_t last_key;
} remains;

// On LANE_STORE.
bool remains_read_logs(remains *r, fault *f);
// Then on LANE_BLOBS.
void remains_read_checkpoints(remains *r);
// On LANE_STORE again: the probes' readings up to a tick. What cannot be read is left out.
probe_history remains_read_history(const remains *r, uint64_t last_tick);
void remains_clear(remains *r);
