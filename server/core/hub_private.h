// The hub as the rest of core sees it.
#pragma once

#include <sys/queue.h>

#include "server/core/hub.h"
#include "server/core/world.h"

struct hub {
    hub_options options;        // With the defaults filled in.
    TAILQ_HEAD(, world) worlds; // By name.
    size_t world_count;
    size_t holds; // Worlds not yet freed, and those being made.
    bool is_closing;
    bool is_stepping;
    egress egress;
    encoding_totals encoded;
    uint64_t last_connection;
    json_t *departed; // The last [epoch, seq] of deleted worlds, by name.
    // The highest among those that `departed` had to forget. An unknown name starts above them.
    uint64_t forgotten_epoch;
    uint64_t forgotten_seq;
};

double hub_now(const hub *h);
double hub_utc(const hub *h);
void hub_submit(hub *h, lane where, task *t);
void hub_log(const hub *h, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Returns the world if it exists and the caller may view it.
world *hub_reach(const hub *h, const caller *who, const char *name, fault *f);

// Takes the checkpoint, and makes a world of it as `hub_create_world` does of a scene.
void hub_restore_world(hub *h, const char *name, checkpoint *start, const world_options *options,
                       responder r);
