#include "sim/scene/image_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/byte_buffer.h"
#include "sim/scene/album.h"

static json_t *read_url(const char *path, const tree_path *at, fault *f) {
    FILE *file = fopen(path, "rbe");
    char *png = reallocate(NULL, IMAGE_MAX_BYTES + 1, 1);
    size_t length = file ? fread(png, 1, IMAGE_MAX_BYTES + 1, file) : 0;
    json_t *url = NULL;
    if (!file || ferror(file))
        fail_at(f, at, "cannot read %s: %s", path, strerror(errno));
    else if (length > IMAGE_MAX_BYTES)
        fail_at(f, at, "%s is larger than %d MiB", path, IMAGE_MAX_BYTES >> 20);
    else
        url = image_url(png, length);
    free(png);
    if (file)
        fclose(file);
    return url;
}

bool image_files_inline_one(image_files *files, json_t *map, const tree_path *at, fault *f) {
    const char *name = json_string_value(json_object_get(map, "image"));
    if (image_is_url(name))
        return true;
    if (strstr(name, "://"))
        return fail_at(f, at, "must be a path or a data: URL; images are never fetched");

    files->urls = files->urls ? files->urls : json_object();
    if (!json_object_get(files->urls, name)) {
        const char *slash = files->beside && name[0] != '/' ? strrchr(files->beside, '/') : NULL;
        byte_buffer path = {0};
        if (slash)
            byte_buffer_append(&path, files->beside, (size_t)(slash + 1 - files->beside));
        byte_buffer_print(&path, "%s", name);
        json_t *url = read_url(path.data, at, f);
        byte_buffer_clear(&path);
        if (!url)
            return false;
        json_object_set_new(files->urls, name, url);
    }
    json_object_set(map, "image", json_object_get(files->urls, name));
    return true;
}

typedef struct inlining {
    image_files *files;
    fault *fault;
} inlining;

static bool inline_image(void *context, json_t *map, const tree_path *at) {
    const inlining *job = context;
    return image_files_inline_one(job->files, map, at, job->fault);
}

bool image_files_inline(image_files *files, json_t *tree, fault *f) {
    return images_visit(tree, NULL, inline_image, &(inlining){files, f});
}

void image_files_clear(image_files *files) {
    json_decref(files->urls);
    files->urls = NULL;
}
