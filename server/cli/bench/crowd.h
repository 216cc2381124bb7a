// The load on a server: other processes, which hold its clients. They share a board with this one.
#pragma once

#include <stdatomic.h>
#include <sys/types.h>

#include "sim/scene/scene.h"

enum {
    MAX_CROWD_PROCESSES = 8,
    DELAY_BINS_PER_SECOND = 2000,
    DELAY_BINS = 4000, // The last holds all that are longer.
};

typedef enum guest_kind {
    GUEST_PLAYER, // Stirs, and times each command until a frame that shows it.
    GUEST_STEADY,
    GUEST_STALLED, // Never reads.
    GUEST_SLOW,    // Reads 1 Mbit/s.
    GUEST_PROXIED, // Has 1 Mbit/s and 100 ms of round trip, through a proxy that holds the rest.
    GUEST_BARE,    // Is no WebSocket, and throws its bytes away.
    GUEST_KINDS,
} guest_kind;

typedef struct crowd_counts {
    atomic_long frames; // These three are of players and steady guests.
    atomic_long top_frames;
    atomic_long bytes;
    atomic_long delays[DELAY_BINS];
    atomic_long worst_lag_us; // Of the proxied guest's picture, behind the world.
    atomic_long tier_changes; // Its own, too.
} crowd_counts;

typedef struct crowd_board {
    atomic_int wanted[GUEST_KINDS]; // They may only rise.
    atomic_bool is_proxy_open;      // Its limit is lifted.

    atomic_int present;
    atomic_int error; // The errno of a guest that could not connect, or was dropped.
    atomic_int proxied_tier;
    crowd_counts counts;
} crowd_board;

typedef struct crowd {
    crowd_board *board;
    pid_t processes[MAX_CROWD_PROCESSES];
    int process_count;
} crowd;

// The guests will watch the dye of the world "w", which has this scene.
bool crowd_start(crowd *c, int port, const scene *s, uint64_t seed, int process_count, fault *f);
// Accepts one that is zero.
void crowd_stop(crowd *c);

void crowd_zero_counts(const crowd *c);
// The delay in seconds that this share of the commands did not exceed, or NaN.
double crowd_delay(const crowd *c, double share);
