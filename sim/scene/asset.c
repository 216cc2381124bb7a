#include "sim/scene/asset.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "sim/scene/mesh.h"
#include "sim/scene/picture.h"

// Types

static void *decode_picture(const void *bytes, size_t length, size_t room, fault *f) {
    return picture_decode(bytes, length, room, f);
}

static size_t count_pixels(const void *content) {
    return picture_pixel_count(content);
}

static void hold_picture(void *content) {
    picture_hold(content);
}

static void release_picture(void *content) {
    picture_release(content);
}

const asset_type image_asset = {
    .key = "image",
    .plural = "images",
    .media_type = "image/png",
    .max_bytes = IMAGE_MAX_BYTES,
    .max_count = ALBUM_MAX_PICTURES,
    .parts = "pixels",
    .max_parts = ALBUM_MAX_PIXELS,
    .decode = decode_picture,
    .count_parts = count_pixels,
    .hold = hold_picture,
    .release = release_picture,
};

static void *decode_mesh(const void *bytes, size_t length, size_t room, fault *f) {
    return mesh_decode(bytes, length, room, f);
}

static size_t count_triangles(const void *content) {
    return ((const mesh *)content)->triangle_count;
}

static void hold_mesh(void *content) {
    mesh_hold(content);
}

static void release_mesh(void *content) {
    mesh_release(content);
}

const asset_type mesh_asset = {
    .key = "mesh",
    .plural = "meshes",
    .media_type = "model/obj",
    .is_text = true,
    .max_bytes = MESH_MAX_BYTES,
    .max_count = ALBUM_MAX_MESHES,
    .parts = "triangles",
    .max_parts = ALBUM_MAX_TRIANGLES,
    .decode = decode_mesh,
    .count_parts = count_triangles,
    .hold = hold_mesh,
    .release = release_mesh,
};

const asset_type *asset_type_of(const char *key) {
    if (strcmp(key, image_asset.key) == 0 || strcmp(key, "mask") == 0 ||
        strcmp(key, "flow_map") == 0 || strcmp(key, "source_map") == 0)
        return &image_asset;
    return strcmp(key, mesh_asset.key) == 0 ? &mesh_asset : NULL;
}

// Finding them

bool assets_visit(const json_t *tree, const tree_path *at, asset_visitor *visit, void *context) {
    for (size_t i = 0; i < json_array_size(tree); i++) {
        if (!assets_visit(json_array_get(tree, i), PATH_INDEX(at, i), visit, context))
            return false;
    }
    const char *key;
    json_t *member;
    TREE_FOR_EACH(tree, key, member) {
        bool is_asset = json_is_string(member) && asset_type_of(key);
        if (is_asset ? !visit(context, (json_t *)tree, PATH_KEY(at, key))
                     : !assets_visit(member, PATH_KEY(at, key), visit, context))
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

bool assets_are_in(const json_t *tree) {
    return !assets_visit(tree, NULL, stop_visiting, NULL);
}

// URLs

bool asset_is_url(const char *text) {
    return strncmp(text, "data:", strlen("data:")) == 0;
}

json_t *asset_url(const asset_type *type, const void *bytes, size_t length) {
    unsigned char *digits = allocate(length / 3 * 4 + 5, 1);
    EVP_EncodeBlock(digits, bytes, (int)length);
    json_t *url = json_pack("s+++", "data:", type->media_type, ";base64,", digits);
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

// `%0A` is a byte. Any other `%` stands for itself.
static int decode_percents(const char *text, unsigned char *bytes) {
    int length = 0;
    while (*text) {
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) &&
            isxdigit((unsigned char)text[2])) {
            bytes[length++] = (unsigned char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 3;
        } else {
            bytes[length++] = (unsigned char)*text++;
        }
    }
    return length;
}

static bool decode_body(const asset_type *type, const char *url, unsigned char *bytes,
                        int *length) {
    const char *comma = strchr(url, ',');
    if (!comma)
        return false;
    static const char marker[] = ";base64,";
    if (memmem(url, (size_t)(comma + 1 - url), marker, strlen(marker)))
        return decode_base64(comma + 1, bytes, length);
    *length = decode_percents(comma + 1, bytes);
    return type->is_text;
}

void *asset_decode(const asset_type *type, const char *url, size_t room, fault *f) {
    if (!asset_is_url(url)) {
        fail(f, STATUS_INVALID_ARGUMENT,
             "must be a data: URL, not %s; only the command line reads files",
             text_quote(url).text);
        return NULL;
    }
    unsigned char *bytes = allocate(strlen(url), 1);
    int length = 0;
    void *content = NULL;
    if (decode_body(type, url, bytes, &length))
        content = type->decode(bytes, (size_t)length, room, f);
    else
        fail(f, STATUS_INVALID_ARGUMENT,
             "a data: URL must be \"data:%s;base64,\" and then valid, padded base64",
             type->media_type);
    free(bytes);
    return content;
}
