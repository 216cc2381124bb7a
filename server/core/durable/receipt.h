// An answer that waits until the change that it acknowledges is durable.
#pragma once

#include "server/core/world.h"

// Returns a responder that passes its answer on to `r` after the next commit, or a failure if the
// store gives out. That commit also records how far the world has come, which is NULL or is
// still there when the answer is given.
// `*held`, which may be NULL, counts the answers that are waiting for a commit.
responder receipt_hold(hub *h, world *w, size_t *held, responder r);
