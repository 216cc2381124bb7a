// A real server in this process, on a free loopback port, with one world that four players stir.
#pragma once

#include "server/cli/bench/bench.h"
#include "server/cli/bench/crowd.h"
#include "server/net/server.h"

enum {
    VENUE_PLAYERS = 4,
    VENUE_FRAME_RATE = 30,
};

typedef struct venue {
    server *server;
    scene *scene;
    crowd crowd;
} venue;

// Rates are for a second of the wall's time.
typedef struct venue_figures {
    double frames; // That players and steady guests received.
    double top_frames;
    double bytes;
    double loop_cores; // The thread that has the sockets.
    double all_cores;
    double encodes;
    double encoding_cores;
} venue_figures;

// Only the server, where anyone may play.
server *venue_create_server(device *d, fault *f);

// Close it even if this fails.
bool venue_open(venue *v, device *d, const bench_options *options, int process_count, fault *f);
void venue_close(venue *v);

// Raises the number of guests of a kind, and serves until they have come and settled.
bool venue_invite(venue *v, guest_kind kind, int count, fault *f);
bool venue_serve(venue *v, double seconds, fault *f);
// Serves with the crowd's counts zeroed.
bool venue_measure(venue *v, double seconds, venue_figures *found, fault *f);

// This process's.
double resident_bytes(void);
