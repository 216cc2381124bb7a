// A front as the rest of core sees it.
#pragma once

#include "server/core/front/front.h"
#include "server/core/front/trunk.h"
#include "server/core/hub_private.h"

typedef struct front {
    cluster *cluster;
    char id[MEMBER_ID_SIZE];
    uint64_t last_number; // Of any tether, errand or tap.
    cadence beats;
    fault outage; // Why it is cut off from the cluster, or STATUS_OK.
    LIST_HEAD(, trunk) trunks;
    TAILQ_HEAD(, inquiry) waiting_inquiries;
    double closing_time;
} front;

// How long a command or an inquiry waits for a node to send it to.
#define FRONT_PATIENCE_SECONDS 2.0

// In place of what a hub with a device does in `hub_advance`.
double front_advance(hub *h);
void front_destroy(front *own);

// Returns the world's card, if it exists and the caller may view it.
const json_t *front_reach(const hub *h, const caller *who, const char *name, fault *f);
world_origin front_origin(const hub *h, const char *name);
bool front_has_demo(const hub *h);

// Fails with `unavailable`, and with why no node answers for the world.
bool front_fail_for_node(const hub *h, fault *f);
