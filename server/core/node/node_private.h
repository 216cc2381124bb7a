// A node as the rest of core sees it.
#pragma once

#include "server/core/hub_private.h"
#include "server/core/node/branch.h"
#include "server/core/node/claims.h"
#include "server/core/node/node.h"
#include "server/core/node/upkeep.h"

typedef struct node {
    cluster *cluster;
    tenure *tenure;
    examiner examiner;
    cadence beats;
    fault trouble; // Why it takes no changes, as its fronts have been told; or STATUS_OK.
    LIST_HEAD(, branch) branches;
    LIST_HEAD(, claim) claims;
    upkeep upkeep;
} node;

void node_advance(hub *h, double now, double *next);
void node_destroy(hub *h);

// Fails with `unavailable` unless its lease is held.
bool node_check_lease(const hub *h, fault *f);
// Tells the fronts that the world can be asked for here.
void node_announce_arrival(hub *h, const char *world_name);
