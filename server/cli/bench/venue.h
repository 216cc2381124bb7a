// A real server in this process, on a free loopback port, with worlds that players stir.
#pragma once

#include "server/cli/bench/bench.h"
#include "server/cli/bench/crowd.h"
#include "server/net/server.h"

enum {
    VENUE_PLAYERS = 4,
    VENUE_FRAME_RATE = 30,
    VENUE_MAX_WORLDS = 8192,
};

typedef struct venue {
    server *server;
    scene *scene;
    crowd crowd;
} venue;

typedef struct venue_plan {
    int players;
    crowd_plan crowd; // Without its port and scene.
    double lead_seconds;
} venue_plan;

// Rates are for a second of the wall's time.
typedef struct venue_figures {
    double frames; // That players and steady guests received.
    double top_frames;
    double bytes;
    double psnr; // By the errors that those frames' headers give.
    double made_moves;
    double moves; // That the server took.
    double ticks;
    double late_ticks;
    double tick_ms;    // The mean time of the step that a tick shared.
    double loop_cores; // The thread that has the sockets.
    double all_cores;
    double encodes;
    double encoding_cores;
} venue_figures;

// A grid as players like it. Its dye has the sides given, and its flow that share of them. Takes
// the objects, which may be NULL.
scene *venue_scene(int width, int height, double flow_share, json_t *objects, fault *f);

// Only the server, where anyone may play.
server *venue_create_server(device *d, fault *f);

// Takes the scene, which is NULL after a failure. Close the venue even if this fails.
bool venue_open_with(venue *v, device *d, scene *description, venue_plan plan, fault *f);
// With one square world, and four players.
bool venue_open(venue *v, device *d, const bench_options *options, int process_count, fault *f);
void venue_close(venue *v);

// Raises the number of guests of a kind, and serves until they have come and settled.
bool venue_invite(venue *v, guest_kind kind, int count, fault *f);
bool venue_serve(venue *v, double seconds, fault *f);
// Serves with the crowd's counts zeroed.
bool venue_measure(venue *v, double seconds, venue_figures *found, fault *f);
// Whether that many viewers got nearly all their frames, in the top tier.
bool venue_is_seen(const venue_figures *found, int viewers);

// This process's.
double resident_bytes(void);
