// Rows as JSON Schema (draft 2020-12).
#pragma once

#include "protocol/schema.h"

typedef struct json_schemas {
    json_t *definitions; // A map by title, which gains each record that a schema refers to.
    const char *prefix;  // A reference is this plus a title.
} json_schemas;

// Returns the schema of one map.
json_t *schema_to_json(const schema *s, const json_schemas *all);

// Adds the family and its members to the definitions.
void schema_define_family(schema_family family, const json_schemas *all);
