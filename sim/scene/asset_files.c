#include "sim/scene/asset_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/byte_buffer.h"
#include "sim/scene/asset.h"

static json_t *read_url(const asset_type *type, const char *path, const tree_path *at, fault *f) {
    FILE *file = fopen(path, "rbe");
    char *bytes = reallocate(NULL, type->max_bytes + 1, 1);
    size_t length = file ? fread(bytes, 1, type->max_bytes + 1, file) : 0;
    json_t *url = NULL;
    if (!file || ferror(file))
        fail_at(f, at, "cannot read %s: %s", path, strerror(errno));
    else if (length > type->max_bytes)
        fail_at(f, at, "%s is larger than %zu MiB", path, type->max_bytes >> 20);
    else
        url = asset_url(type, bytes, length);
    free(bytes);
    if (file)
        fclose(file);
    return url;
}

bool asset_files_inline_one(asset_files *files, json_t *map, const tree_path *at, fault *f) {
    const asset_type *type = asset_type_of(at->key);
    const char *name = json_string_value(json_object_get(map, at->key));
    if (asset_is_url(name))
        return true;
    if (strstr(name, "://"))
        return fail_at(f, at, "must be a path or a data: URL; %s are never fetched", type->plural);

    files->urls = files->urls ? files->urls : json_object();
    if (!json_object_get(files->urls, name)) {
        const char *slash = files->beside && name[0] != '/' ? strrchr(files->beside, '/') : NULL;
        byte_buffer path = {0};
        if (slash)
            byte_buffer_append(&path, files->beside, (size_t)(slash + 1 - files->beside));
        byte_buffer_print(&path, "%s", name);
        json_t *url = read_url(type, path.data, at, f);
        byte_buffer_clear(&path);
        if (!url)
            return false;
        json_object_set_new(files->urls, name, url);
    }
    json_object_set(map, at->key, json_object_get(files->urls, name));
    return true;
}

typedef struct inlining {
    asset_files *files;
    fault *fault;
} inlining;

static bool inline_asset(void *context, json_t *map, const tree_path *at) {
    const inlining *job = context;
    return asset_files_inline_one(job->files, map, at, job->fault);
}

bool asset_files_inline(asset_files *files, json_t *tree, fault *f) {
    return assets_visit(tree, NULL, inline_asset, &(inlining){files, f});
}

void asset_files_clear(asset_files *files) {
    json_decref(files->urls);
    files->urls = NULL;
}
