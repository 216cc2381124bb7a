// A map that holds only its latest entries.
#pragma once

#include <jansson.h>

// Takes the value. Returns the oldest value if it had to go to keep within `limit`, else NULL.
json_t *memo_put(json_t *memo, size_t limit, const char *key, json_t *value);
