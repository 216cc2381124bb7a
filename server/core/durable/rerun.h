// Runs a world forward from a checkpoint through its journal, apart from every live world, and in
// slices between their ticks. Recovery, `load`, `rewind` and `fork` then adopt what it has made.
#pragma once

#include "server/core/world.h"

typedef struct rerun rerun;

struct rerun {
    // What to do. The rerun owns all of it.
    checkpoint *start;
    journal
        commands; // Those after the checkpoint. Any of the tick after the last are left waiting.
    uint64_t last_tick;    // It ends sooner if the world stops.
    bool takes_checkpoint; // Of the last tick.
    // {TICK: {TRIGGER: edge}}, or NULL. Up to `scripted_tick`, triggers cross there and nowhere
    // else, even if the fluid has come out differently, as it may on another device.
    json_t *script;
    uint64_t scripted_tick;
    probe_history history; // Up to the checkpoint, or empty. It is carried on.

    // What came of it.
    fault failure; // STATUS_OK if the rest is there.
    fault stopped; // Why the world stopped, or STATUS_OK.
    sim *sim;
    state state;
    findings found;
    checkpoint *reached;
    size_t refused_count; // Of commands.
    double work_ms;

    struct rerun_task *task;
};

// Returns an empty one. Until it is destroyed, the hub can neither close nor reopen its device.
rerun *rerun_create(hub *h, const char *world_name);
// Calls back on the loop thread. It fails if the hub closes, or its device is lost, meanwhile.
void rerun_start(rerun *r, void (*done)(void *context), void *context);
// Accepts NULL, but not one that is running.
void rerun_destroy(rerun *r);

// Adds a trigger's event to a script.
void rerun_script_event(json_t *script, const json_t *event);
