// Decoded assets, found by their `data:` URLs, so that each is decoded once.
#pragma once

#include "protocol/tree.h"
#include "sim/scene/asset.h"

// Zero is an empty one. It holds its URLs and their contents, and may go to another thread.
typedef struct album {
    struct album_entry {
        const asset_type *type;
        json_t *url;
        void *content; // A `picture` or a `mesh`.
    } entries[ALBUM_MAX_PICTURES + ALBUM_MAX_MESHES];
    size_t count;
} album;

album album_copy(const album *a);
void album_clear(album *a);
// The content, or NULL.
void *album_find(const album *a, const asset_type *type, const json_t *url);

// Adds the assets that a tree has, at any depth, and decodes those that no album of `known` holds.
// That list ends in NULL. After a failure the album has some of them.
bool album_gather(album *a, const json_t *tree, const tree_path *at, const album *const *known,
                  fault *f);
