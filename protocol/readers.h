// The three readers behind wire.h and document.h.
#pragma once

#include "protocol/tree.h"
#include "protocol/wire.h"

// Both count from 1. A column is a character.
typedef struct text_place {
    int line;
    int column;
} text_place;

// Moves a place that stands at byte `from` on to byte `to`.
void text_place_advance(text_place *place, const char *text, size_t from, size_t to);

// Where the values of a tree stand in their text is itself a tree, of [line, column, inner], where
// `inner` is a map or list of the same, or null. A map's member stands where its key does.
// This takes the reference to `inner`, which may be NULL.
json_t *places_create(text_place place, json_t *inner);

// Fails, as `too_large`, past TREE_MAX_DEPTH or TREE_MAX_VALUES.
bool check_tree_limits(size_t depth, size_t value_count, fault *f);

json_t *read_msgpack(const void *bytes, size_t length, fault *f);
json_t *read_msgpack_id(const void *bytes, size_t length);

// On failure, `where` is the place at fault.
json_t *read_json(const char *text, size_t length, text_place *where, fault *f);
json_t *read_json_id(const char *text, size_t length);
// For text that `read_json` took.
json_t *read_json_places(const char *text, size_t length);

// The text is UTF-8. `places` may be NULL. Text that holds nothing gives JSON's null.
json_t *read_yaml(const char *text, size_t length, json_t **places, text_place *where, fault *f);
