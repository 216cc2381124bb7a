#include "sim/scene/load.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
        if (assigns(assignment, "size") || assigns(assignment, "cells") ||
            assigns(assignment, "dye_cells"))
            json_object_del(document, "on_gpu");
    }
    return true;
}

static void place_fault(const document_source *source, const load_options *options, fault *f) {
    for (size_t i = options->override_count; i-- > 0;) {
        if (assigns(options->overrides[i], f->path)) {
            blame_override(options->overrides[i], f);
            return;
        }
    }
    document_locate(source, f);
}

scene *scene_load(const document_source *source, const load_options *options, fault *f) {
    json_t *document = document_read(source, f);
    if (!document)
        return NULL;
    scene *loaded = NULL;
    if (!json_is_object(document)) {
        fail(f, STATUS_INVALID_ARGUMENT, "a scene must be a map, with a line such as `kind: grid`");
        document_locate(source, f);
    } else if (apply_overrides(document, options, f)) {
        loaded = scene_create(document, &options->scene, f);
        if (!loaded)
            place_fault(source, options, f);
    }
    json_decref(document);
    return loaded;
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
    scene *loaded = ferror(file) ? refuse_file(path, errno, f) : scene_load(&source, options, f);
    free(bytes);
    fclose(file);
    return loaded;
}
