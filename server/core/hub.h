// The hub: every world of a server, and the way in for one-shot requests. Sessions that stay
// connected are in peer.h.
//
// It has no sockets, threads or clock of its own; they are arguments. Call it from one thread.
// It decides what a caller may do; a NULL caller is the operator, who may do anything.
#pragma once

#include "server/core/egress.h"
#include "server/core/executor.h"
#include "server/core/store.h"
#include "sim/sim.h"

struct caller;

typedef struct time_source {
    double (*monotonic)(void *context); // Seconds from any origin.
    double (*utc)(void *context);       // Seconds since 1970.
    void *context;
    double (*worked)(void); // The processor seconds that the calling thread has used. May be NULL.
} time_source;

// Zero stands for the default of each.
typedef struct hub_limits {
    size_t worlds;             // 256
    size_t events;             // 4096 of each world's latest are kept.
    size_t journal_records;    // 32768 for each world, beyond which its base moves forward.
    double checkpoint_seconds; // 300 of a world's own time may pass between its checkpoints.
    double history_seconds;    // 600 of it, at least, can be rewound, if the journal has room.
    size_t queued_bytes;       // 4 MiB of replies, events and changes may wait for one peer.
    double checkpoint_bits_per_second; // 200e6, for those that only make a failover quicker.
    double commands_per_second;        // 2400 for each caller but an admin: see quota.h.
    // Neither has a limit by default, though each tier of compact frames has a cap.
    double viewer_bits_per_second;
    double total_bits_per_second;
} hub_limits;

typedef enum log_level {
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} log_level;

typedef struct hub_options {
    device *device; // Used on LANE_DEVICE only. It outlives the hub. A front has none.
    // Called there after the device is lost: closes it, if it is open, and returns another or NULL.
    // Without it, worlds stop instead.
    device *(*reopen_device)(void *context, fault *f);
    void *device_context;
    data_store *store; // It outlives the hub. With NULL, worlds live in memory only.
    const char *build; // Tells this build of the program from others. May be NULL.
    executor executor;
    time_source time;
    hub_limits limits;
    const char *const *webhooks; // The names that triggers may give. They outlive the hub.
    size_t webhook_count;
    // Told of what an operator should know, such as a world that stopped. May be NULL.
    void (*log)(void *context, log_level level, const char *line);
    void *log_context;
} hub_options;

typedef struct hub hub;

hub *hub_create(const hub_options *options);

// Starts whatever is due, and returns the monotonic time at which more will be, or INFINITY.
// Other calls only take note of work, so call this before the loop waits, on each of its turns.
double hub_advance(hub *h);

// Stores every world, lets it go, and closes every peer. Keep advancing and finishing tasks until
// `hub_is_closed`, detach the peers, and then destroy the hub.
void hub_close(hub *h);
bool hub_is_closed(const hub *h);
void hub_destroy(hub *h);

void hub_log(const hub *h, log_level level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// For what the transport sends of its own, which shares the limits with the peers.
egress *hub_egress(hub *h);

// The ticks that have been encoded as frames, in any form, and the processor time that it took.
typedef struct encoding_totals {
    uint64_t count;
    double seconds;
} encoding_totals;

encoding_totals hub_encoding_totals(const hub *h);

// Of the worlds that it now has.
typedef struct tick_totals {
    uint64_t count;
    uint64_t late;
    double seconds; // For each, the time of the step that it shared.
} tick_totals;

tick_totals hub_tick_totals(const hub *h);

typedef struct refusal_counts {
    uint64_t by_status[STATUS_COUNT];
} refusal_counts;

// Returns the counts by their codes.
json_t *refusals_describe(const refusal_counts *counts);
// Figures for monitoring: the hub's own, and a list of those of each world that the caller may
// view.
json_t *hub_measure(const hub *h);
json_t *hub_measure_worlds(const hub *h, const struct caller *who);

// Receives the outcome of a request exactly once, possibly before the request's function returns.
// `body` is never NULL, and is only lent. On failure `f` is set, and the body is
// {"ok": false, "error": {"code", "message"}}, with the command's `id` if it had one.
typedef struct responder {
    void (*respond)(void *context, const json_t *body, const fault *f);
    void *context;
} responder;

// Where a world came from. A client that replaces it makes it its own.
typedef enum world_origin {
    ORIGIN_CLIENT,
    ORIGIN_OPERATOR,
    ORIGIN_GALLERY,
    ORIGIN_DEMO, // Of the gallery, and callers without a role may play in it.
} world_origin;

// That of a world that does not exist is ORIGIN_CLIENT.
world_origin hub_origin(const hub *h, const char *name);
bool hub_has_demo(const hub *h);

// The store

// A hub with a store is opened first. It restores the worlds that clients made, and then responds.
// No world ticks until `hub_begin`, and `hub_serve_world` belongs between the two.
void hub_open(hub *h, responder r);
void hub_begin(hub *h);
// Takes one of the operator's scenes, with a digest of what it was loaded from. Its world resumes
// if that is the same as when it was last served. Else it starts anew, with its past as a save.
void hub_serve_world(hub *h, const char *name, scene *description, uint64_t source,
                     world_origin origin, responder r);

// Responds with {"ok": true} once all that has been done so far is durable.
void hub_acknowledge(hub *h, responder r);
// Fails while the store or the device is in trouble, and for a minute after damage was found.
bool hub_check_health(const hub *h, fault *f);

// Worlds

typedef struct world_options {
    bool paused;
    bool replace;       // Else a world of that name is a conflict. Its peers stay connected.
    double ttl_seconds; // Deletes it after this long. Zero is never.
    uint64_t source;    // These two are set by `hub_serve_world` alone.
    world_origin origin;
    bool skips_description; // The response is only {"ok": true}, which spares hashing the world.
} world_options;

// The options with which to make scenes for this hub's device.
scene_options hub_scene_options(const hub *h);

// Takes the scene. Responds, once the world is made and stored, as `hub_describe_world` would.
void hub_create_world(hub *h, const struct caller *who, const char *name, scene *description,
                      const world_options *options, responder r);
// Follow it with `hub_acknowledge`.
bool hub_delete_world(hub *h, const struct caller *who, const char *name, fault *f);

// Whether the world exists and the caller may view it.
bool hub_check_world(const hub *h, const struct caller *who, const char *name, fault *f);

// Returns {"worlds": [{"name", "kind", ...}]}: those that the caller may view, by name.
json_t *hub_list_worlds(const hub *h, const struct caller *who);

// That listing, with more of its players, `saves` and `earliest_tick`. It costs the device nothing.
json_t *hub_status(const hub *h, const struct caller *who, const char *name, fault *f);
// Returns {"kind", "epoch", "tick"}, and the scene's `look` if it has one.
json_t *hub_outline(const hub *h, const struct caller *who, const char *name, fault *f);

json_t *hub_summary(const hub *h, const struct caller *who, const char *name, fault *f);
// Responds with the summary plus `scene`, `paused`, `backend` and `hash`.
void hub_describe_world(hub *h, const struct caller *who, const char *name, responder r);

// Applies a command, or an array of them in one tick, and responds with the reply. The request is
// any document as it was parsed, and is only read. Core may keep a reference until it responds.
void hub_command(hub *h, const struct caller *who, const char *world_name, const json_t *request,
                 responder r);

// Returns {"events": [...]}: those kept whose `seq` is above `after`. If some of them are no longer
// kept it also holds "gap": {"after", "next"}.
json_t *hub_events(hub *h, const struct caller *who, const char *world_name, uint64_t after,
                   fault *f);

// Fields

typedef struct field_values {
    field field; // Its `channels` are never zero.
    field_shape layout;
    float *values;
    float *positions; // Of the particles that have the values. NULL for cells, or positions
                      // themselves.
    int dimensions;   // These three are the world's.
    double size[3];
    double spacing;
    uint64_t epoch;
    uint64_t tick;
    double time;
} field_values;

void field_values_clear(field_values *read);

// Called as a responder is, with either `read` or `f`. It takes `*read`, and clears it.
typedef struct field_responder {
    void (*respond)(void *context, const field_values *read, const fault *f);
    void *context;
} field_responder;

enum {
    HUB_MAX_READ_INDIVIDUALS = 1 << 20 // More would hold up the device, and fill the memory.
};

// `first` cuts a field of particles to that many of the lowest ids. Zero is all.
void hub_read_field(hub *h, const struct caller *who, const char *world_name,
                    const char *field_name, size_t first, field_responder r);

// Probes

// The probes' readings at ticks in a row.
typedef struct probe_table {
    uint64_t epoch;
    double tick_rate;
    uint64_t first_tick;
    size_t tick_count;
    size_t probe_count;
    char (*names)[SCENE_NAME_SIZE];
    double *readings; // [ticks, probes]. NaN is none.
} probe_table;

// Copies those of this epoch's ticks `from` to `to` that are still kept.
bool hub_read_probes(const hub *h, const struct caller *who, const char *world_name, uint64_t from,
                     uint64_t to, probe_table *table, fault *f);
void probe_table_clear(probe_table *table);
