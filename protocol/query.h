// The arguments of a URL's query, which are all text, as a map for the walker.
#pragma once

#include "protocol/schema.h"

// `query` has a list of UTF-8 texts for each name, one for each time that it was given. Returns a
// map of the values as their rows type them, each one checked. Only a list may be given twice, and
// its texts are split at commas too.
json_t *query_read(const schema *rows, const json_t *query, fault *f);
