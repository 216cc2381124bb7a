// The names that a node has taken in its cluster. It stores nothing under any other. A name is kept
// for as long as something holds it: its world, or a request that may make one.
#pragma once

#include "server/core/hub.h"

// Called with a hold on the name, or with `f`, which is `conflict` if another node has it.
typedef void claim_taken(void *context, const fault *f);

// If the name is a stored world's, that is restored first. One that cannot be is dormant. It may
// call back at once.
void claims_obtain(hub *h, const char *name, claim_taken *done, void *context);
// These two are for a name that is held. They do nothing in a hub that is no node.
void claims_hold(hub *h, const char *name);
void claims_drop(hub *h, const char *name);
// Call it now and then, for the names that it has failed to let go of.
void claims_retry_releases(hub *h);

// Whether the node has the name, or is taking it or letting it go.
bool claims_have(const hub *h, const char *name);
// Those that are being taken or restored.
size_t claims_count_pending(const hub *h);
void claims_clear(hub *h);
