// Assets that a scene or a command names by a path, turned into `data:` URLs.
#pragma once

#include "protocol/tree.h"

typedef struct asset_files {
    const char *beside; // The file from whose folder relative paths start. NULL is the current one.
    json_t *urls;       // Of the files read so far, by path. It starts as NULL.
} asset_files;

// Replaces the `image` or the `mesh` of a map, unless it is a URL already. `at` is the place of
// that key.
bool asset_files_inline_one(asset_files *files, json_t *map, const tree_path *at, fault *f);
// The same for every asset in a tree.
bool asset_files_inline(asset_files *files, json_t *tree, fault *f);
void asset_files_clear(asset_files *files);
