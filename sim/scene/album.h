// Decoded images, found by their `data:` URLs, so that each is decoded once.
#pragma once

#include "protocol/tree.h"
#include "sim/scene/picture.h"

enum {
    ALBUM_MAX_PICTURES = 16,
    ALBUM_MAX_PIXELS = 1 << 25, // Of all of them together: 8192 by 4096.
    IMAGE_MAX_BYTES = 8 << 20,  // Of one PNG.
    IMAGE_MAX_URL_LENGTH = IMAGE_MAX_BYTES / 3 * 4 + 64,
};

// Zero is an empty one. It holds its URLs and pictures, and may go to another thread.
typedef struct album {
    struct album_entry {
        json_t *url;
        picture *picture;
    } entries[ALBUM_MAX_PICTURES];
    size_t count;
} album;

album album_copy(const album *a);
void album_clear(album *a);
// Or NULL.
picture *album_find(const album *a, const json_t *url);

// Adds the images that a tree has, at any depth, and decodes those that no album of `known` holds.
// That list ends in NULL. After a failure the album has some of them.
bool album_gather(album *a, const json_t *tree, const tree_path *at, const album *const *known,
                  fault *f);

// Calls `visit` for each map in a tree whose `image` is text, until it returns false. `at` is the
// place of that text.
typedef bool image_visitor(void *context, json_t *map, const tree_path *at);
bool images_visit(const json_t *tree, const tree_path *at, image_visitor *visit, void *context);
bool images_are_in(const json_t *tree);

bool image_is_url(const char *text);
json_t *image_url(const void *png, size_t length);
