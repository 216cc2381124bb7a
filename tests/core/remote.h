// A viewer of a grid at the far end of a fake link. It decodes every compact frame, and fails the
// test on one that does not follow from the last.
#pragma once

#include "protocol/codec/film/projector.h"
#include "tests/core/rig.h"

// Zero is no limit, no delay, and no acknowledgement.
typedef struct remote_options {
    double bits_per_second;
    double round_trip_seconds;
    double buffer_bytes; // What the link holds before the socket is full.
    double decode_seconds_per_pixel;
    double acks_per_second;
    bool is_stalled;
    bool ignores_pings;
} remote_options;

// What it has seen since this was last zeroed.
typedef struct remote_tally {
    int frames;
    int joins; // Of dye. Another field also starts afresh when its scale changes.
    double bytes;
    int best_tier; // Of the frames, if there were any.
    int worst_tier;
    double worst_lag_seconds; // Of the picture that it shows, behind the world.
} remote_tally;

typedef struct remote remote;

typedef struct remote_state {
    remote_options options; // A test may change them.
    remote_tally tally;
    json_int_t tick; // These three are of the last frame.
    int tier;
    const film_view *picture;
} remote_state;

// They last until `remotes_clear`.
typedef struct remotes {
    rig *rig;
    remote *all[64];
    size_t count;
} remotes;

remote_state *remotes_add(remotes *group, const char *subscription, remote_options options);
// Lets time pass for the hub and for them all.
void remotes_wait(remotes *group, double seconds);
void remotes_zero_tallies(remotes *group);
void remotes_clear(remotes *group);
