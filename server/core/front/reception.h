// The feeds that a mirror takes from its node: frames, summaries and presence. It asks for what its
// peers watch, and takes each stream once, however many they are.
#pragma once

#include "server/core/remote/letter.h"
#include "server/core/world.h"

// Zero is one that takes nothing.
typedef struct reception {
    char node_id[MEMBER_ID_SIZE];
    json_t *wished; // As the node last heard it.
    bool takes_plain;
    bool takes_summaries;
    bool takes_channel[CHANNEL_COUNT];

    json_t *summary; // The newest, or NULL.
    double summary_time;
    uint64_t plain_version; // The node's, of the newest plain frames.
    double plain_time;
} reception;

void reception_open(world *w, const char *node_id);
void reception_close(world *w);
// Drops what it has of an epoch or a tap that has ended.
void reception_forget(world *w);

void reception_take_letter(world *w, const letter *l);
void reception_note_tick(world *w, uint64_t tick);
// A peer has subscribed, and is to get nothing stale.
void reception_freshen(world *w);

// In place of `broadcast_advance`.
void reception_advance(world *w, double now, double *next);
