// A caller's rights as a document, for commands that run later: a trigger's, and the journal's.
#pragma once

#include "server/core/access.h"

// Returns NULL for the operator. The expiry is left out, since no clock may decide what a world
// does.
json_t *author_write(const caller *who);
// For one that comes from a file.
bool author_check(const json_t *author, const tree_path *at, fault *f);
// Fills `storage` and returns it, or returns NULL for the operator.
const caller *author_read(const json_t *author, caller *storage);
