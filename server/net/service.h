// What every route works with.
#pragma once

#include <sys/queue.h>

#include "server/core/hub.h"
#include "server/net/admission.h"
#include "server/net/occupancy.h"

// See downloads.h. A zeroed one is empty.
typedef struct download_queue {
    struct download *first;
    struct download *last;
    size_t waiting_count;
    size_t active_count;
    bool is_starting;
} download_queue;

typedef struct service {
    hub *hub;
    hub *node; // In a cluster, where `hub` is a front: this process's own node, or NULL.
    executor executor;
    // Called after each message, since reading every ready socket may take longer than a tick.
    void (*keep_time)(void *context);
    void *context;
    access_policy policy;
    json_t *thumbnails; // By world: see thumbnail_route.c.
    download_queue downloads;
    occupancy addresses;
    LIST_HEAD(, session) followers; // The streams of all worlds' events.
    uint64_t told_position;         // Of the last event that they were woken for.
    refusal_counts refusals;        // These two are of HTTP responses.
    uint64_t sent_bytes;
    bool is_stopping;
} service;

// Whether callers without a token may play in some world, and in that one.
bool service_has_demo(const service *s);
bool service_is_demo(const service *s, const char *world);
// Removes from a list of maps those whose `key` does not name a demo.
void service_keep_demos(const service *s, json_t *list, const char *key);
