// Gives a scene's shapes the images and meshes that they name.
#include "sim/scene/scene_private.h"

enum {
    // The document repeats a URL for each object that has it, and every viewer is sent that.
    MAX_MESH_URL_BYTES = 128 << 20
};

static bool check_uses(const scene *s, const json_t *descriptions, const asset_type *type,
                       shape_type drawn, fault *f) {
    size_t count = 0;
    size_t url_bytes = 0;
    for (size_t i = 0; i < s->object_count; i++) {
        const object *o = &s->objects[i];
        if (o->shape.type != drawn)
            continue;
        const tree_path *at = PATH_KEY(OBJECT_PATH(o->name), type->key);
        if (++count > type->max_count)
            return fail_at(f, at, "a scene holds at most %zu %s", type->max_count, type->plural);
        url_bytes += json_string_length(tree_get(tree_get(descriptions, o->name), type->key));
        if (drawn == SHAPE_MESH && url_bytes > MAX_MESH_URL_BYTES)
            return fail_at(f, at, "a scene's meshes take at most %d MiB as URLs, counting each use",
                           MAX_MESH_URL_BYTES >> 20);
    }
    return true;
}

static void *find_content(const scene *s, const asset_type *type, const json_t *description) {
    return album_find(&s->album, type, tree_get(description, type->key));
}

static bool attach(const scene *s, object *o, const json_t *description, fault *f) {
    shape *outline = &o->shape;
    if (outline->type == SHAPE_MESH)
        return finish_mesh(o, find_content(s, &mesh_asset, description), description,
                           OBJECT_PATH(o->name), f);
    if (outline->type == SHAPE_IMAGE) {
        outline->picture = find_content(s, &image_asset, description);
        outline->digest = scene_takes_colours(s, o)
                              ? picture_digest(outline->picture)
                              : picture_mask_digest(outline->picture) + outline->is_inverted;
    }
    return true;
}

bool scene_attach_assets(scene *s, const json_t *descriptions, const album *decoded, fault *f) {
    if (!check_uses(s, descriptions, &image_asset, SHAPE_IMAGE, f) ||
        !check_uses(s, descriptions, &mesh_asset, SHAPE_MESH, f))
        return false;
    album gathered = {0};
    json_t *whole = json_copy(s->document);
    json_object_set(whole, "objects", (json_t *)descriptions);
    bool is_gathered =
        album_gather(&gathered, whole, NULL, (const album *const[]){&s->album, decoded, NULL}, f);
    json_decref(whole);
    if (!is_gathered) {
        album_clear(&gathered);
        return false;
    }
    album_clear(&s->album);
    s->album = gathered;

    for (size_t i = 0; i < s->object_count; i++) {
        if (!attach(s, &s->objects[i], tree_get(descriptions, s->objects[i].name), f))
            return false;
    }
    return true;
}
