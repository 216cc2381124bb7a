// For whoever delivers a world's events in order, at least once and across restarts, as webhooks
// do: the events after a `seq`, and small named cursors that say how far each receiver has come.
//
// Both outlive their world until 64 more have been deleted. Call these on the loop thread. Without
// a store they work from memory.
#pragma once

#include "server/core/hub.h"

// Responds with {"events": [...]}: up to `limit` durable events whose `seq` is above `after`, fewer
// if they are large. If the first is not `after` + 1 it also holds "gap": {"after", "next"}. The
// store keeps several times as many events as `hub_events` does.
void hub_read_stored_events(hub *h, const char *world_name, uint64_t after, size_t limit,
                            responder r);

// `name` has up to 64 characters. The cursor is stored by the next commit, so after a crash it may
// be a little behind, and never ahead.
void hub_set_cursor(hub *h, const char *world_name, const char *name, uint64_t seq);
// Returns {WORLD: {NAME: seq}}, which is only lent. It is whole once `hub_open` has responded.
const json_t *hub_cursors(const hub *h);

// For the rest of core.
#define CURSOR_NOTE_PREFIX "cursor/"
void cursors_restore(hub *h, const char *world_name, const char *name, uint64_t seq);
void cursors_erase(hub *h, const char *world_name);
