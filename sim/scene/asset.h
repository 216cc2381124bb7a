// Assets are the files that shapes name: images and meshes. In a document they are `data:` URLs.
#pragma once

#include "protocol/tree.h"

enum {
    ALBUM_MAX_PICTURES = 16,
    ALBUM_MAX_PIXELS = 1 << 25, // Of all of them together: 8192 by 4096.
    IMAGE_MAX_BYTES = 8 << 20,  // Of one PNG.
    IMAGE_MAX_URL_LENGTH = IMAGE_MAX_BYTES / 3 * 4 + 64,

    ALBUM_MAX_MESHES = 64,
    ALBUM_MAX_TRIANGLES = 500000, // Of all of them together.
    MESH_MAX_BYTES = 16 << 20,    // Of one OBJ.
    MESH_MAX_URL_LENGTH = MESH_MAX_BYTES / 3 * 4 + 64,
};

// What is decoded never changes, and is shared between threads by holding and releasing it.
typedef struct asset_type {
    const char *key; // Of the shape.
    const char *plural;
    const char *media_type;
    bool is_text; // Its URL may do without base64.
    size_t max_bytes;
    size_t max_count;  // In one scene.
    const char *parts; // What it is made of.
    size_t max_parts;  // In one scene.

    // Refuses one of more than `room` parts.
    void *(*decode)(const void *bytes, size_t length, size_t room, fault *f);
    size_t (*count_parts)(const void *content);
    void (*hold)(void *content);
    void (*release)(void *content);
} asset_type;

extern const asset_type image_asset;
extern const asset_type mesh_asset;

// The type that this key of a map names, or NULL.
const asset_type *asset_type_of(const char *key);

// Calls `visit` for each map in a tree whose `image` or `mesh` is text, until it returns false.
// `at` is the place of that text, so it has the key.
typedef bool asset_visitor(void *context, json_t *map, const tree_path *at);
bool assets_visit(const json_t *tree, const tree_path *at, asset_visitor *visit, void *context);
bool assets_are_in(const json_t *tree);

bool asset_is_url(const char *text);
json_t *asset_url(const asset_type *type, const void *bytes, size_t length);
// The caller holds the result.
void *asset_decode(const asset_type *type, const char *url, size_t room, fault *f);
