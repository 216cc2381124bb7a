// The probes' readings at a world's latest ticks, in bounded memory. It has a column for each probe
// of the last tick: one that is removed takes its readings with it.
#pragma once

#include "server/core/hub.h"
#include "server/core/watch.h"

enum {
    HISTORY_MAX_TICKS = 36000,
    HISTORY_MAX_READINGS = 1 << 18,
};

// A zeroed one is empty.
typedef struct probe_history {
    probe_table kept; // Its rows are a ring: that of a tick is `tick % capacity`.
    size_t capacity;
} probe_history;

// Adds the tick after the last. There is a watch for each of the scene's objects.
void history_record(probe_history *h, uint64_t tick, const scene *s, const watch *watches);
// Adds those of the table's ticks that come after its last. It starts afresh after a gap.
void history_extend(probe_history *h, const probe_table *table);
// Copies those of the ticks `from` to `to` that are kept.
probe_table history_read(const probe_history *h, uint64_t from, uint64_t to);
void history_clear(probe_history *h);
