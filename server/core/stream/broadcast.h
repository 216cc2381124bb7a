// Who gets which frames. Plain frames come from one stream, at each viewer's own rate. Compact ones
// come at a few fixed rates, each with a stream of every particle and one of the shell.
//
// A viewer that has a stream's last issue gets the next one's predicted frames. Any other waits for
// join frames, which a stream makes at most twice a second.
#pragma once

#include "protocol/commands.h"
#include "server/core/stream/budget.h"

enum {
    COMPACT_RATES = 8
};

typedef struct compact_streams {
    stream particles;
    stream shell;
    costs costs;
} compact_streams;

// A world's. Zero is one that nobody watches.
typedef struct broadcast {
    stream plain;
    compact_streams compact[COMPACT_RATES];
} broadcast;

// A peer's. Zero is one that watches nothing.
typedef struct view {
    field_set fields;
    codec codec;
    allowance allowance; // It outlasts a subscription.

    cadence cadence; // These two are for plain frames.
    bool is_waiting;

    size_t rate_index; // These are for compact ones.
    bool is_on_shell;
    uint64_t version; // Of the last issue that it was given.
} view;

// Fails if the scene lacks one of the fields, or has no such codec.
bool view_check(const scene *s, const subscribe_args *args, fault *f);
void view_subscribe(view *v, const scene *s, const subscribe_args *args);

// Sends or starts what is due, and lowers `*next` to when more will be.
void broadcast_advance(struct world *w, double now, double *next);
// Frees what it can: all of it, unless frames are under way.
void broadcast_clear(broadcast *b);
