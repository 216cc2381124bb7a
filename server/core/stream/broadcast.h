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

// Or NULL.
channel *broadcast_channel(const broadcast *b, channel_key key);

// Offers or starts what is due, and lowers `*next` to when more will be.
void broadcast_advance(struct world *w, double now, double *next);
// Frees what it can: all of it, unless frames are under way.
void broadcast_clear(broadcast *b);
