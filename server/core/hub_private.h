// The hub as the rest of core sees it.
#pragma once

#include <sys/queue.h>

#include "server/core/bulletins.h"
#include "server/core/durable/clerk.h"
#include "server/core/durable/departures.h"
#include "server/core/durable/health.h"
#include "server/core/durable/outage.h"
#include "server/core/hub.h"
#include "server/core/quota.h"
#include "server/core/world.h"

struct hub {
    hub_options options;        // With the defaults filled in.
    TAILQ_HEAD(, world) worlds; // By name.
    void *world_names;          // The same, as a tree of search.h.
    size_t world_count;
    size_t holds; // Worlds not yet freed, and those being made.
    bool is_closing;
    bool is_stepping[URGENCY_COUNT];
    film_line films[URGENCY_COUNT];
    quotas quotas;
    bulletins bulletins;
    egress egress;
    encoding_totals encoded;
    refusal_counts refusals; // Of peers' commands.
    uint64_t last_connection;
    device_info hardware; // Only LANE_DEVICE may use the device itself.

    double worked_ms; // What the ticks of all its worlds have taken.

    // A member of a cluster has one of these: see front/ and node/.
    struct front *front;
    struct node *node;

    // See durable/.
    bool is_opening;
    json_t *simulator; // The build and the device, as text.
    clerk clerk;
    LIST_HEAD(, held_event) held_events;
    double quiet_until; // Ticks alone cause no commit before this time.
    uint64_t last_file;
    uint64_t written_bytes; // Of files.
    size_t marking_count;   // Of worlds that are taking a checkpoint.
    json_t *dormant;
    departures departures;
    json_t *cursors;
    health health;
    outage outage;
};

double hub_now(const hub *h);
double hub_utc(const hub *h);
// The processor seconds that the calling thread has used, or zero if they are not known.
double hub_worked(const hub *h);
// Not for a task that touches a world's sim: see `turn_submit`.
void hub_submit(hub *h, lane where, task *t);

void hub_set_hardware(hub *h, const device_info *hardware);

world *hub_find_world(const hub *h, const char *name);
bool hub_check_vacancy(const hub *h, const char *name, bool may_replace, fault *f);
// These add one that has yet to be started: a new one, or one that goes on from these numbers.
world *hub_add_world(hub *h, const char *name);
world *hub_insert_world(hub *h, const char *name, last_numbers last);

// Takes it out of the hub, and closes it.
void hub_remove_world(hub *h, world *w, const fault *reason);
// Deletes those whose `ttl` has ended.
void hub_delete_expired(hub *h, double now);

// These return false.
bool hub_fail_for_world(const char *name, fault *f);
bool hub_fail_for_stopping(fault *f);

// Returns the world if it exists and the caller may view it.
world *hub_reach(const hub *h, const caller *who, const char *name, fault *f);

// Takes the checkpoint, and makes a world of it as `hub_create_world` does of a scene.
void hub_restore_world(hub *h, const char *name, checkpoint *start, const world_options *options,
                       responder r);
