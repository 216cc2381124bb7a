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
    atomic_long frames; // These four are of players and steady guests.
    atomic_long top_frames;
    atomic_long bytes;
    atomic_long squared_error_ppb; // The sum of what their frames' headers give.
    atomic_long made_moves;        // By players.
    atomic_long moves;             // Those that the server took.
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

typedef struct crowd_plan {
    int port;
    const scene *scene; // Of each world.
    uint64_t seed;
    int process_count;
    bool has_rooms; // Each player has a world of its own. All other guests are in the first.
    bool is_blind;  // Else they watch the dye.
} crowd_plan;

typedef struct world_name {
    char text[16];
} world_name;

world_name crowd_world_name(int index);
// Reading costs about what writing does, so a large crowd needs several processes.
int crowd_most_processes(void);

bool crowd_start(crowd *c, crowd_plan plan, fault *f);
// Accepts one that is zero.
void crowd_stop(crowd *c);

void crowd_zero_counts(const crowd *c);
// The delay in seconds that this share of the commands did not exceed, or NaN.
double crowd_delay(const crowd *c, double share);
