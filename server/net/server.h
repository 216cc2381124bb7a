// A server: behind one port, the worlds of one device or of a cluster. It runs on the thread that
// created it.
#pragma once

#include "server/core/hub.h"
#include "server/net/admission.h"
#include "server/net/log.h"
#include "server/net/webhooks.h"
#include "sim/sim.h"

typedef struct server_options {
    // The server fills in the policy's `is_loopback` and its real port. The origins outlive it.
    access_policy policy;
    device
        *device; // Outlives the server, which uses it from a thread of its own. A relay has none.
    struct cluster *cluster; // In place of a store. It outlives the server.
    hub_limits limits;
    log_format log_format;
    const webhook_target *webhooks; // They outlive the server.
    size_t webhook_count;
    // As in `hub_options`.
    device *(*reopen_device)(void *context, fault *f);
    void *device_context;
    data_store *store;
    const char *build;
} server_options;

typedef struct server server;

// Binds the port, where clients wait until `server_run`, and restores the worlds that clients made.
// From here on SIGINT and SIGTERM stop the
// server and no longer the process.
server *server_create(const server_options *options, fault *f);
// Says goodbye to every client, which takes a few seconds at most, and waits for the device. If
// that takes longer, the signals end the process again. Accepts NULL.
void server_destroy(server *s);

// With `is_loopback` and the real port.
const access_policy *server_policy(const server *s);

// Takes the scene, and returns once its world is there: see `hub_serve_world`.
bool server_add_world(server *s, const char *name, scene *description, uint64_t source,
                      world_origin origin, fault *f);

// Serves until SIGINT or SIGTERM.
void server_run(server *s);
// The same, for so long at most. Returns false after a signal.
bool server_run_for(server *s, double seconds);
const hub *server_hub(const server *s);
