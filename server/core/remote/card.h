// The directory: what every member knows of every world, without asking its node.
#pragma once

#include "server/core/remote/cluster.h"

struct world;

// Returns what its note CARD_NOTE is to be: {"sketch", "origin", "kicks"}.
json_t *card_describe(const struct world *w);

// That of a world that exists, or NULL.
const json_t *card_find(const cluster *c, const char *world_name);
world_origin card_origin(const json_t *card);
// The id of the live node that has the name, or NULL.
const char *card_owner(const cluster *c, const char *world_name);
// What a live node says of itself.
double card_room(const cluster *c, const char *node_id);
