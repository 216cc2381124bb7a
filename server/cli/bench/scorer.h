// A client, on a thread of its own, that stirs a world, turns its `dial` past a trigger's threshold
// again and again, and times each event.
#pragma once

#include <pthread.h>

#include "server/cli/bench/client.h"
#include "server/cli/bench/players.h"

typedef struct delays {
    double *seconds;
    size_t count;
} delays;

typedef struct scorer {
    pthread_t thread;
    client client;
    const scene *scene;
    _Atomic bool is_timing;
    _Atomic bool should_stop;

    double turned_time; // NaN while no event is awaited.
    bool is_high;
    delays from_command;
    delays from_tick; // From the event's `utc`, which is when its tick finished.
} scorer;

// The scene, of the world "w", outlives it.
bool scorer_start(scorer *s, int port, const scene *description, fault *f);
// Its delays may then be read, and are the caller's to free.
void scorer_stop(scorer *s);

// The delay that this share of them are within, in milliseconds. It sorts them.
double delays_quantile_ms(delays *d, double share);
