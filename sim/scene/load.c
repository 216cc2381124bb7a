#include "sim/scene/load.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/scene/asset_files.h"

static const char *const size_keys[] = {"size", "cells", "dye_cells", "spacing", "capacity", NULL};

static bool blame_override(const char *assignment, fault *f) {
    return fail(f, f->status, "--set %.100s: %s", assignment, f->message);
}

// Whether the assignment is to this path, to a part of it, or to a map around it.
static bool assigns(const char *assignment, const char *path) {
    size_t key_length = strcspn(assignment, "=");
    size_t path_length = strlen(path);
    if (path_length < key_length)
        return strncmp(assignment, path, path_length) == 0 && assignment[path_length] == '.';
    return strncmp(assignment, path, key_length) == 0 && strchr(".[", path[key_length]);
}

static bool apply_overrides(json_t *document, const load_options *options, fault *f) {
    for (size_t i = 0; i < options->override_count; i++) {
        const char *assignment = options->overrides[i];
        if (!document_override(document, assignment, f))
            return blame_override(assignment, f);
        // Sizes that someone asks for by name hold on every device.
        for (const char *const *key = size_keys; *key; key++) {
            if (assigns(assignment, *key))
                json_object_del(document, "on_gpu");
        }
    }
    return true;
}

// The last override that bears on a path, or NULL.
static const char *find_override(const load_options *options, const char *path) {
    for (size_t i = options->override_count; i-- > 0;) {
        if (assigns(options->overrides[i], path))
            return options->overrides[i];
    }
    return NULL;
}

static void place_fault(const document_source *source, const load_options *options, fault *f) {
    const char *assignment = find_override(options, f->path);
    if (assignment)
        blame_override(assignment, f);
    else
        document_locate(source, f);
}

typedef struct asset_search {
    const load_options *options;
    asset_files beside_scene; // With no `beside` unless the scene is a file.
    asset_files here;
    fault *fault;
} asset_search;

// A path in an override was typed in a shell, so the current folder goes first.
static bool inline_asset(void *context, json_t *map, const tree_path *at) {
    asset_search *search = context;
    char path[sizeof search->fault->path];
    tree_write_path(at, path, sizeof path);
    bool is_overridden = find_override(search->options, path) != NULL;
    if (is_overridden && asset_files_inline_one(&search->here, map, at, search->fault))
        return true;
    if (!search->beside_scene.beside)
        return !is_overridden;
    return asset_files_inline_one(&search->beside_scene, map, at, search->fault);
}

static bool inline_assets(json_t *document, const char *file_path, const load_options *options,
                          fault *f) {
    asset_search search = {options, .beside_scene.beside = file_path, .fault = f};
    bool is_inlined = assets_visit(document, NULL, inline_asset, &search);
    asset_files_clear(&search.beside_scene);
    asset_files_clear(&search.here);
    return is_inlined;
}

// `file_path` is NULL for a source that is not a file.
static scene *load(const document_source *source, const char *file_path,
                   const load_options *options, fault *f) {
    json_t *document = document_read(source, f);
    if (!document)
        return NULL;
    scene *loaded = NULL;
    if (!json_is_object(document)) {
        fail(f, STATUS_INVALID_ARGUMENT, "a scene must be a map, with a line such as `kind: grid`");
        document_locate(source, f);
    } else if (apply_overrides(document, options, f)) {
        if (inline_assets(document, file_path, options, f))
            loaded = scene_create(document, &options->scene, f);
        if (!loaded)
            place_fault(source, options, f);
    }
    if (loaded && options->written)
        *options->written = json_incref(document);
    json_decref(document);
    return loaded;
}

scene *scene_load(const document_source *source, const load_options *options, fault *f) {
    return load(source, NULL, options, f);
}

static scene *refuse_file(const char *path, int error, fault *f) {
    fail(f, error == ENOENT ? STATUS_NOT_FOUND : STATUS_INVALID_ARGUMENT, "%s: %s", path,
         strerror(error));
    return NULL;
}

scene *scene_load_file(const char *path, const load_options *options, fault *f) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return refuse_file(path, errno, f);
    // One byte past the limit is enough to refuse it, and a pipe has no size to ask for.
    char *bytes = reallocate(NULL, DOCUMENT_MAX_BYTES + 1, 1);
    document_source source = {path, bytes, fread(bytes, 1, DOCUMENT_MAX_BYTES + 1, file)};
    scene *loaded = ferror(file) ? refuse_file(path, errno, f) : load(&source, path, options, f);
    free(bytes);
    fclose(file);
    return loaded;
}
