#include "sim/scene/album.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

bool images_visit(const json_t *tree, const tree_path *at, image_visitor *visit, void *context) {
    for (size_t i = 0; i < json_array_size(tree); i++) {
        if (!images_visit(json_array_get(tree, i), PATH_INDEX(at, i), visit, context))
            return false;
    }
    const char *key;
    json_t *member;
    TREE_FOR_EACH(tree, key, member) {
        bool is_image = json_is_string(member) && strcmp(key, "image") == 0;
        if (is_image ? !visit(context, (json_t *)tree, PATH_KEY(at, key))
                     : !images_visit(member, PATH_KEY(at, key), visit, context))
            return false;
    }
    return true;
}

static bool stop_visiting(void *context, json_t *map, const tree_path *at) {
    (void)context;
    (void)map;
    (void)at;
    return false;
}

bool images_are_in(const json_t *tree) {
    return !images_visit(tree, NULL, stop_visiting, NULL);
}

bool image_is_url(const char *text) {
    return strncmp(text, "data:", strlen("data:")) == 0;
}

json_t *image_url(const void *png, size_t length) {
    unsigned char *digits = allocate(length / 3 * 4 + 5, 1);
    EVP_EncodeBlock(digits, png, (int)length);
    json_t *url = json_pack("s+", "data:image/png;base64,", digits);
    free(digits);
    return url;
}

// Takes line breaks and spaces, which YAML leaves in long text.
static bool decode_base64(const char *digits, unsigned char *bytes, int *length) {
    EVP_ENCODE_CTX *decoder = EVP_ENCODE_CTX_new();
    CHECK(decoder);
    EVP_DecodeInit(decoder);
    int rest = 0;
    bool is_valid = EVP_DecodeUpdate(decoder, bytes, length, (const unsigned char *)digits,
                                     (int)strlen(digits)) >= 0 &&
                    EVP_DecodeFinal(decoder, bytes + *length, &rest) >= 0;
    *length += rest;
    EVP_ENCODE_CTX_free(decoder);
    return is_valid;
}

static picture *decode_url(const char *url, size_t pixel_room, fault *f) {
    if (!image_is_url(url)) {
        fail(f, STATUS_INVALID_ARGUMENT,
             "must be a data: URL, not %s; only the command line reads files",
             text_quote(url).text);
        return NULL;
    }
    static const char marker[] = ";base64,";
    const char *header_end = strstr(url, marker);
    unsigned char *png = allocate(strlen(url), 1);
    int length = 0;
    picture *decoded = NULL;
    if (header_end && decode_base64(header_end + strlen(marker), png, &length))
        decoded = picture_decode(png, (size_t)length, pixel_room, f);
    else
        fail(f, STATUS_INVALID_ARGUMENT,
             "a data: URL must be \"data:image/png;base64,\" and then valid, padded base64");
    free(png);
    return decoded;
}

album album_copy(const album *a) {
    for (size_t i = 0; i < a->count; i++) {
        json_incref(a->entries[i].url);
        picture_hold(a->entries[i].picture);
    }
    return *a;
}

void album_clear(album *a) {
    for (size_t i = 0; i < a->count; i++) {
        json_decref(a->entries[i].url);
        picture_release(a->entries[i].picture);
    }
    a->count = 0;
}

picture *album_find(const album *a, const json_t *url) {
    for (size_t i = 0; i < a->count; i++) {
        if (json_equal(a->entries[i].url, url))
            return a->entries[i].picture;
    }
    return NULL;
}

static size_t count_pixel_room(const album *a) {
    size_t room = ALBUM_MAX_PIXELS;
    for (size_t i = 0; i < a->count; i++)
        room -= picture_pixel_count(a->entries[i].picture);
    return room;
}

typedef struct gathering {
    album *album;
    const album *const *known;
    fault *fault;
} gathering;

static picture *obtain(const gathering *g, const json_t *url) {
    size_t room = count_pixel_room(g->album);
    for (const album *const *known = g->known; *known; known++) {
        picture *found = album_find(*known, url);
        if (!found)
            continue;
        if (picture_pixel_count(found) <= room)
            return picture_hold(found);
        fail(g->fault, STATUS_TOO_LARGE, "a scene's images hold at most %d pixels in all",
             ALBUM_MAX_PIXELS);
        return NULL;
    }
    return decode_url(json_string_value(url), room, g->fault);
}

static bool gather_image(void *context, json_t *map, const tree_path *at) {
    const gathering *g = context;
    album *a = g->album;
    json_t *url = json_object_get(map, "image");
    if (album_find(a, url))
        return true;
    if (a->count == ALBUM_MAX_PICTURES)
        return fail_at(g->fault, at, "a scene holds at most %d images", ALBUM_MAX_PICTURES);
    picture *obtained = obtain(g, url);
    if (!obtained) {
        status cause = g->fault->status;
        fail_at(g->fault, at, "%s", g->fault->message);
        g->fault->status = cause;
        return false;
    }
    a->entries[a->count++] = (struct album_entry){json_incref(url), obtained};
    return true;
}

bool album_gather(album *a, const json_t *tree, const tree_path *at, const album *const *known,
                  fault *f) {
    return images_visit(tree, at, gather_image, &(gathering){a, known, f});
}
