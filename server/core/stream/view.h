// What one peer watches, and how far it has come. Its frames are chosen only when its socket has
// room for them, so one that is behind holds none.
#pragma once

#include "protocol/commands.h"
#include "server/core/stream/channel.h"
#include "server/core/stream/judge.h"

struct peer;

typedef enum feed_kind {
    FEED_CELLS,
    FEED_PARTICLES,
    FEED_COUNT,
} feed_kind;

// Those of a viewer's compact fields that come from one channel.
typedef struct feed {
    field_set fields;
    bookmark place;
    bool needs_joins;
    bool is_offered; // It has had something to take since `offered_at`.
    double offered_at;
} feed;

// Zero is one that watches nothing.
typedef struct view {
    field_set fields;
    codec codec;
    bool is_due; // It has frames to take.
    ledger ledger;
    bool is_late; // By its last acknowledgement, which has not been acted on.
    meter meter;  // These two outlast a subscription.
    judge judge;
    bool has_had_frames; // In this epoch and subscription. These two are of the last.
    uint64_t last_tick;
    double last_time;

    cadence cadence; // These are for plain frames.
    uint64_t awaited_version;
    bool is_owed_plain;

    int rate_index; // These are for compact ones.
    bool is_on_shell;
    feed feeds[FEED_COUNT];
    double excused_until; // Until then it was not its own slowness that kept it behind.
} view;

// Fails if the scene lacks one of the fields.
bool view_check(const scene *s, const subscribe_args *args, fault *f);
void view_subscribe(view *v, const scene *s, const subscribe_args *args);
// For a new epoch.
void view_start_over(view *v);
void view_acknowledge(view *v, uint64_t tick, double now);
// Whether it needs frames that its world would not make for the other viewers anyway.
bool view_awaits_encoding(const view *v);
channel_key view_channel_key(const view *v, feed_kind kind);

// These take a peer that has not ended, and lower `*next` to when its world should attend to it.

// Judges it, finds whether it `is_due`, and wakes its transport if there is news.
void view_review(struct peer *p, double now, double *next);
// Puts a tick's frames in its outbox, if it is still due.
void view_take_frames(struct peer *p, double now, double *next);
