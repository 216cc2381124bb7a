// Keeps a mirror's scene and events the same as its node's, and passes the news on to its peers.
#pragma once

#include "server/core/remote/letter.h"
#include "server/core/world.h"

// Takes the state that a new tap sends. Peers hear of whatever differs from what they were told, as
// if they had missed nothing. These two return false for a letter that this build cannot read.
bool replica_load(world *w, const letter *l);
bool replica_take_change(world *w, const letter *l);

void replica_take_event(world *w, json_t *event);
// Takes the tick, and whether the world is paused or has stopped.
void replica_take_standing(world *w, const json_t *stood);
