#include "sim/scene/album.h"

album album_copy(const album *a) {
    for (size_t i = 0; i < a->count; i++) {
        json_incref(a->entries[i].url);
        a->entries[i].type->hold(a->entries[i].content);
    }
    return *a;
}

void album_clear(album *a) {
    for (size_t i = 0; i < a->count; i++) {
        json_decref(a->entries[i].url);
        a->entries[i].type->release(a->entries[i].content);
    }
    a->count = 0;
}

void *album_find(const album *a, const asset_type *type, const json_t *url) {
    for (size_t i = 0; i < a->count; i++) {
        if (a->entries[i].type == type && json_equal(a->entries[i].url, url))
            return a->entries[i].content;
    }
    return NULL;
}

// What an album may still take of one type.
typedef struct room {
    size_t count;
    size_t parts;
} room;

static room find_room(const album *a, const asset_type *type) {
    room left = {type->max_count, type->max_parts};
    for (size_t i = 0; i < a->count; i++) {
        if (a->entries[i].type != type)
            continue;
        left.count--;
        left.parts -= type->count_parts(a->entries[i].content);
    }
    return left;
}

typedef struct gathering {
    album *album;
    const album *const *known;
    fault *fault;
} gathering;

static void *obtain(const gathering *g, const asset_type *type, const json_t *url, room left) {
    for (const album *const *known = g->known; *known; known++) {
        void *found = album_find(*known, type, url);
        if (!found)
            continue;
        if (type->count_parts(found) > left.parts) {
            fail(g->fault, STATUS_TOO_LARGE, "a scene's %s hold at most %zu %s in all",
                 type->plural, type->max_parts, type->parts);
            return NULL;
        }
        type->hold(found);
        return found;
    }
    return asset_decode(type, json_string_value(url), left.parts, g->fault);
}

static bool gather_asset(void *context, json_t *map, const tree_path *at) {
    const gathering *g = context;
    album *a = g->album;
    const asset_type *type = asset_type_of(at->key);
    json_t *url = json_object_get(map, at->key);
    if (album_find(a, type, url))
        return true;
    room left = find_room(a, type);
    if (left.count == 0)
        return fail_at(g->fault, at, "a scene holds at most %zu %s", type->max_count, type->plural);
    void *obtained = obtain(g, type, url, left);
    if (!obtained) {
        status cause = g->fault->status;
        fail_at(g->fault, at, "%s", g->fault->message);
        g->fault->status = cause;
        return false;
    }
    a->entries[a->count++] = (struct album_entry){type, json_incref(url), obtained};
    return true;
}

bool album_gather(album *a, const json_t *tree, const tree_path *at, const album *const *known,
                  fault *f) {
    return assets_visit(tree, at, gather_asset, &(gathering){a, known, f});
}
