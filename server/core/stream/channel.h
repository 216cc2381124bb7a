// A stream of compact frames in one form, tier and rate, and its latest issues.
//
// A viewer that has an issue gets the next one's predicted frames. Any other starts from join
// frames, which a channel makes at most twice a second and keeps until it may make more.
#pragma once

#include "server/core/cadence.h"
#include "server/core/stream/stream.h"
#include "server/core/stream/tiers.h"

enum {
    KEPT_ISSUES = 40
};

typedef enum form {
    FORM_FILM,
    FORM_PARTICLES,
    FORM_SHELL,
    FORM_COUNT,
} form;

typedef struct channel_key {
    form form;
    int tier;
    int rate_index;
    bool is_paired; // Its viewers take both cells and particles, so it has half of the cap.
} channel_key;

typedef struct kept_issue {
    issue issue;
    uint64_t serial;          // No other issue of the world has it.
    uint64_t previous_serial; // Or zero.
    double made_at;
} kept_issue;

// What a channel's viewers need of it.
typedef struct wishes {
    field_set fields;
    bool wants_joins;
    double cap; // The most bytes a second that one of them is sent.
} wishes;

typedef struct channel {
    stream stream;
    channel_key key;
    kept_issue kept[KEPT_ISSUES]; // A ring.
    size_t first;
    size_t count;

    double cap; // As it was last wished.
    cadence cadence;
    allowance allowance;
    double next_join;
    int unchanged_issues; // In a row.
} channel;

// How far a viewer has come. Zero is one that has no picture.
typedef struct bookmark {
    uint64_t serial; // Zero if it must join.
    uint64_t version;
} bookmark;

// The issue that a viewer is to have next, which is NULL if there is none yet.
typedef struct next_issue {
    const kept_issue *kept;
    bool is_join;
} next_issue;

channel *channel_create(channel_key key);
// Forgets its issues and, unless a tick is under way, its encoder. It may then be freed.
void channel_clear(channel *c);

// Or NULL.
const kept_issue *channel_newest(const channel *c);
// Moves the bookmark past issues that change none of the fields.
next_issue channel_find_next(const channel *c, bookmark *place, field_set fields, double now);

// The bytes that a viewer's frames may take: in a second, and of one tick.
double channel_cap(struct world *w, channel_key key, double now);
double channel_budget_bytes(struct world *w, channel_key key, double now);
// Starts an issue if one is due, and else lowers `*next` to when one will be.
void channel_advance(struct world *w, channel *c, wishes wished, double now, double *next);
// For a front: takes one that the node has made.
void channel_receive(struct world *w, channel *c, kept_issue made);
