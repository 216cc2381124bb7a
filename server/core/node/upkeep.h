// What a node does unasked: it says how much room it has, adopts the worlds that have no node, and
// keeps its own worlds' checkpoints so fresh that another could soon restore them.
#pragma once

#include "server/core/hub.h"

typedef struct upkeep {
    double room;         // As it was last reported.
    double memory_share; // Of what its worlds may have.
    bool is_measuring;
    double load; // The share of its time that ticks take.
    double worked_ms;
    double load_time;

    double orphaned_time; // Since when some world has had no node, or INFINITY.
    size_t node_count;
    bool should_look;
    json_t *shunned; // {NAME: {"until", "pause"}}: worlds that it has failed to take or restore.

    allowance checkpoints;
    uint64_t written_bytes;
} upkeep;

void upkeep_init(upkeep *u);
void upkeep_clear(upkeep *u);

void upkeep_report_room(hub *h);
void upkeep_advance(hub *h, bool is_beat, double now);
