// A server's part in a cluster. Its own hub is a front. If it has a device it also runs a node, and
// starts another whenever that one has lost its lease.
#pragma once

#include <uv.h>

#include "server/core/remote/cluster.h"
#include "server/net/service.h"

typedef struct member member;

// Gives the service its hub and, if the options have a device, its `node`.
member *member_create(uv_loop_t *loop, cluster *c, const hub_options *options, service *routes);

// These accept NULL. The first starts what is due, and returns when more will be.
double member_advance(member *m);
// Has its node store its worlds and give them up.
void member_close(member *m);
bool member_is_closed(const member *m);
// It must have closed, and is freed when the loop next turns. The front stays the caller's.
void member_destroy(member *m);

// Whether its node, if it has one, is in the directory.
bool member_has_joined(const member *m);
// As `hub_serve_world`, on the node that has the world or else on this one.
void member_serve_world(member *m, const char *name, const scene *description, uint64_t source,
                        world_origin origin, responder r);
