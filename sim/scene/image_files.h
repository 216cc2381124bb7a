// Images that a scene or a command names by a path, turned into `data:` URLs.
#pragma once

#include "protocol/tree.h"

typedef struct image_files {
    const char *beside; // The file from whose folder relative paths start. NULL is the current one.
    json_t *urls;       // Of the files read so far, by path. It starts as NULL.
} image_files;

// Replaces the `image` of a map, unless it is a URL already. `at` is the place of that key.
bool image_files_inline_one(image_files *files, json_t *map, const tree_path *at, fault *f);
// The same for every `image` in a tree.
bool image_files_inline(image_files *files, json_t *tree, fault *f);
void image_files_clear(image_files *files);
