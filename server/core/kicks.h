// The players that a world keeps out for a while, as {PLAYER: {"until": utc, "address": ...}}.
#pragma once

#include "server/core/world.h"

// Ends the player's peers, and replaces any earlier kick.
void kicks_add(world *w, const char *player, double seconds);
// Fails for one who is kept out, unless an admin. A guest can come back under another id, so every
// guest who arrives from a kicked guest's address fails too.
bool kicks_check(const json_t *kicks, const caller *who, double utc, fault *f);
