// All of a checkpoint but the elements of its arrays, as a tree.
#pragma once

#include "server/core/checkpoint.h"

json_t *checkpoint_describe(const checkpoint *c);
// Its arrays have their names, types and counts, and no elements yet.
checkpoint *checkpoint_from_document(const json_t *document, fault *f);
