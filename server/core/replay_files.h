// What an admin downloads to replay a world: its base checkpoint, and the commands since.
#pragma once

#include "protocol/byte_buffer.h"
#include "server/core/checkpoint.h"
#include "server/core/hub.h"

// Where a journal starts.
typedef struct replay_base {
    uint64_t epoch;
    uint64_t tick;
} replay_base;

// The caller destroys its share.
checkpoint *hub_read_checkpoint(const hub *h, const caller *who, const char *world_name, fault *f);

// Appends JSON Lines, each a command with its `tick` and, unless it was the operator's, `by`. The
// first has the `base` too, so that a replay from an earlier checkpoint can be refused.
bool hub_read_journal(const hub *h, const caller *who, const char *world_name, replay_base *base,
                      byte_buffer *lines, fault *f);
