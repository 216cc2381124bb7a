// A front: a hub without a device, which offers every world of a cluster to its own clients.
//
// Peers attach to it as to any hub, and it mirrors the worlds that they watch. It knows from the
// directory which worlds there are and who may enter. All else is an inquiry to a node.
#pragma once

#include "server/core/remote/letter.h"

// `options` has no device and no store. No other member has the id.
hub *front_create(const hub_options *options, cluster *c, const char *id);
bool hub_is_front(const hub *h);

// These take what the cluster's listener is given.
void front_take_letter(hub *h, const letter *l);
void front_note_world(hub *h, const char *world_name);
void front_take_event(hub *h, uint64_t position, const json_t *event);

// Returns [{"id", "room", "worlds"}].
json_t *front_list_nodes(const hub *h);
// Returns {NAME: KIND} of every world, as the directory has them.
json_t *front_list_kinds(const hub *h);
