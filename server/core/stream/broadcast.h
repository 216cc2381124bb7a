// The frames that a world makes for its viewers. Plain ones come from one stream, and compact ones
// from a channel for each form, tier and rate that someone is watching.
#pragma once

#include "server/core/stream/budget.h"
#include "server/core/stream/channel.h"

enum {
    CHANNEL_COUNT = 2 * FORM_COUNT * TIER_COUNT * RATE_COUNT // Alone, and paired.
};

// A world's. Zero is one that nobody watches.
typedef struct broadcast {
    subject about; // As of the last advance.
    stream plain;
    issue newest_plain;
    uint64_t lost_version; // The last of which plain frames could not be made.
    channel *channels[CHANNEL_COUNT];
    costs costs[RATE_COUNT];
    uint64_t last_serial;
} broadcast;

// What all of a world's viewers need.
typedef struct wishlist {
    field_set watched_plain_fields;
    double plain_rate;      // The highest.
    field_set plain_fields; // Of those who wait for a frame, or have one to take.
    bool is_plain_awaited;
    wishes of_channels[CHANNEL_COUNT];
} wishlist;

// Below CHANNEL_COUNT.
size_t broadcast_place(channel_key key);
// Whether a viewer could want these fields from the channel in that place.
bool broadcast_may_carry(const subject *about, size_t place, field_set fields);
// Or NULL.
channel *broadcast_channel(const broadcast *b, channel_key key);

// Offers or starts what is due, and lowers `*next` to when more will be.
void broadcast_advance(struct world *w, double now, double *next);
// The two halves of that. In a cluster a front hears the viewers, and a node makes the frames.
void broadcast_hear(struct world *w, wishlist *all, double now, double *next);
void broadcast_make(struct world *w, const wishlist *all, double now, double *next);
// For a front: keeps a channel for each that is wished for, and nothing of any other.
void broadcast_keep_wished(struct world *w, const wishlist *all);
// Frees what it can: all of it, unless frames are under way.
void broadcast_clear(broadcast *b);
