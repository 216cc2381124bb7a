// The jansson tree that every input becomes: places in it, and ways to read and combine it.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/fault.h"

// A place in a tree, as a chain on the stack. NULL is the root.
typedef struct tree_path {
    const struct tree_path *parent;
    const char *key; // NULL for an element of a list.
    size_t index;
} tree_path;

#define PATH_KEY(within, name) (&(const tree_path){.parent = (within), .key = (name)})
#define PATH_INDEX(within, number) (&(const tree_path){.parent = (within), .index = (number)})

// As `objects.tap.dye[1]`.
void tree_write_path(const tree_path *at, char *text, size_t size);

// Fails with `invalid_argument`, sets the fault's path, and starts the message with "PATH: ".
bool fail_at(fault *f, const tree_path *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The member of a map, or NULL if it is absent or null.
const json_t *tree_get(const json_t *map, const char *key);
// A member that is a whole number, or zero if it is anything else.
uint64_t tree_get_count(const json_t *map, const char *key);
// Whether a list holds this text.
bool tree_list_has(const json_t *list, const char *text);

// Reads a list of up to three numbers. Those that it lacks are zero.
void tree_read_vector(const json_t *list, double vector[3]);

// jansson's iterators take no const, though they only read.
#define TREE_FOR_EACH(map, key, value) json_object_foreach((json_t *)(map), key, value)

// A new map: `base` with the members of `changes`, nulls too, and the maps in both merged in turn.
// It shares what it can with the two.
json_t *tree_merge(const json_t *base, const json_t *changes);

// A deep copy that leaves out the null members of maps. Lists are copied as they are. Text,
// which may be a whole image, is shared.
json_t *tree_without_nulls(const json_t *tree);

// Makes `*tree` safe to change at its top level, by copying it if anyone else holds a reference.
void tree_unshare(json_t **tree);
