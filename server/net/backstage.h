// Answers what fronts ask of a node. Most of it is routes, which run as they do for a client.
#pragma once

#include "server/core/node/node.h"
#include "server/net/response.h"

// The `ask` of an examiner, whose context is a service with the node's hub.
void backstage_ask(void *context, question *q, const letter *l);
// In place of sending it to a client. It frees what the response owns.
void backstage_respond(question *q, const response *r);

// Returns the question that has a node do `hub_serve_world`.
json_t *backstage_describe_serving(const scene *description, uint64_t source, world_origin origin);
