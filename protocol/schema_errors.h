// How the walker words a refusal. Each returns false.
#pragma once

#include "protocol/schema.h"

bool refuse_value(int dimensions, const schema_value *expected, const json_t *value,
                  const tree_path *at, fault *f);
bool refuse_missing(int dimensions, const schema_row *row, const json_t *map, const tree_path *at,
                    fault *f);
bool refuse_unknown(const schema *s, const char *key, const tree_path *at, fault *f);
bool refuse_one_of(const schema *s, size_t given_count, const tree_path *at, fault *f);
