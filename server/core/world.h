// A live world: its state, its history, its audience, and its half on the device.
#pragma once

#include <sys/queue.h>

#include "server/core/description.h"
#include "server/core/durable/dossier.h"
#include "server/core/durable/saves.h"
#include "server/core/durable/timeline.h"
#include "server/core/durable/travel.h"
#include "server/core/event_log.h"
#include "server/core/findings.h"
#include "server/core/history.h"
#include "server/core/journal.h"
#include "server/core/node/feed.h"
#include "server/core/pace.h"
#include "server/core/presence.h"
#include "server/core/state.h"
#include "server/core/stream/broadcast.h"
#include "server/core/tally.h"
#include "server/core/transients.h"
#include "server/core/turns.h"

// Only tasks from `turn_submit` touch it. They run in order, so a task finds the sim at the epoch
// and tick that were last dispatched when it was submitted.
typedef struct device_half {
    sim *sim; // NULL if it could not be made again after a reset.
    bool is_spoilt;
    bool is_torn; // Its last tick was cut short, so it shows no tick at all.
} device_half;

enum {
    WORLD_MAX_BACKLOG = 1024
};

typedef struct world {
    TAILQ_ENTRY(world) link;
    hub *hub;
    char name[SCENE_NAME_SIZE];
    size_t holds; // The hub's, and one for each task that will come back to it.
    bool is_closed;
    world_origin origin;
    double expiry; // When its `ttl` ends.
    device_half device;
    standing turn;
    bool is_lost; // With its device, and not yet restored.
    int losses;   // Of the device, while it was being restored.

    uint64_t epoch;
    state state;
    uint64_t last_seq;     // `events` has those that are durable, and may be behind.
    uint64_t finished_seq; // Of the last event up to the finished tick.
    fault stopped;         // Why it cannot go on until it is reset; else STATUS_OK.
    pace pace;
    findings found; // By the last sound tick, or by the sim as it was made.

    world_tally tally;

    timeline timeline;
    checkpoint *base; // The timeline's oldest.
    journal journal;
    event_log events;
    probe_history history;
    json_t *keys;  // What each recent `key` was used for.
    json_t *kicks; // See kicks.h.
    save_list saves;
    travel_line travel;
    description_line description;
    dossier dossier;

    LIST_HEAD(, peer) peers;
    presence presence;
    transient_watch transients;
    broadcast broadcast;
    uint64_t field_version; // Rises when a tick is dispatched, and with the epoch.
    uint64_t input_version; // The `field_version` that the last input first shows in.
    uint64_t summary_version;
    double audience_due; // Peers need no attention before this time.

    struct mirror *mirror; // In a front, where a world has no device, no past and no ticks.
    LIST_HEAD(, tap) taps; // These two are for a node.
    outflow outflow;
} world;

struct rerun;

// The world is of no use until it has been started, or has travelled or resumed.
world *world_create(hub *h, const char *name, uint64_t last_epoch, uint64_t last_seq);
// Takes a checkpoint and the sim that was made from it, in place of any before.
void world_start(world *w, checkpoint *start, sim *made, const world_options *options);
// Goes back to the scene that it was created from, at once; the device follows.
void world_reset(world *w);
// Takes a checkpoint, whose file is stored, as the base of a new epoch, and what a rerun that ended
// there has made.
void world_travel(world *w, checkpoint *start, uint64_t file, struct rerun *arrived);
// Takes what a rerun has made, in the same epoch.
void world_resume(world *w, struct rerun *arrived);
void world_drop_sim(world *w);
// Ends its peers and its steps. It is freed when its last task has finished.
void world_close(world *w, const fault *reason);
void world_stop(world *w, const fault *reason);

void world_hold(world *w);
void world_release(world *w);

// The scene that a command arriving now sees.
const scene *world_scene(const world *w);
const char *world_backend(const world *w);
// Fails for one whom only the demo let in, once the world is no longer that.
bool world_check_visit(const world *w, const caller *who, fault *f);

// Work on a world's sim, between its ticks. It is the first member of a larger, allocated struct.
typedef struct job job;

struct job {
    task task;
    bool (*run)(job *j, sim *s); // On the device's thread. It fills `fault` when it fails.
    void (*finish)(job *j);      // Back on the loop thread, while the world may be closed.
    world *world;
    uint64_t epoch;
    uint64_t tick;
    bool has_run;
    bool has_succeeded;
    fault fault;
};

// Frees the job after its `finish`.
void world_submit(world *w, job *j);
// How many jobs it has room for.
size_t world_backlog_room(const world *w);
// Fails if the device is too far behind with this world to take that many more jobs.
bool world_check_backlog(const world *w, size_t count, fault *f);
