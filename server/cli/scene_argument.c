#include "server/cli/scene_argument.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "protocol/byte_buffer.h"
#include "protocol/text.h"

static bool is_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISDIR(about.st_mode);
}

static const embedded_file *find_builtin(const char *name, fault *f) {
    byte_buffer known = {0};
    for (size_t i = 0; i < builtin_scenes.count; i++) {
        char stem[SCENE_NAME_SIZE];
        CHECK(scene_argument_name(builtin_scenes.files[i].name, stem, f));
        if (strcmp(stem, name) == 0) {
            byte_buffer_clear(&known);
            return &builtin_scenes.files[i];
        }
        byte_buffer_print(&known, "%s%s", i ? ", " : "", stem);
    }
    fail(f, STATUS_NOT_FOUND, "%s is neither a file nor a built-in scene (%s)",
         text_quote(name).text, known.data);
    byte_buffer_clear(&known);
    return NULL;
}

scene *builtin_scene_load(const embedded_file *file, const load_options *options, fault *f) {
    document_source source = {.name = file->name, .bytes = file->bytes, .length = file->size};
    return scene_load(&source, options, f);
}

scene *scene_argument_load(const char *argument, const load_options *options, fault *f) {
    if (!text_is_name(argument) || is_file(argument))
        return scene_load_file(argument, options, f);
    const embedded_file *builtin = find_builtin(argument, f);
    return builtin ? builtin_scene_load(builtin, options, f) : NULL;
}

bool scene_argument_name(const char *argument, char name[SCENE_NAME_SIZE], fault *f) {
    const char *slash = strrchr(argument, '/');
    const char *file_name = slash ? slash + 1 : argument;
    const char *dot = strrchr(file_name, '.');
    size_t length = dot ? (size_t)(dot - file_name) : strlen(file_name);
    snprintf(name, SCENE_NAME_SIZE, "%.*s", (int)length, file_name);
    if (length < SCENE_NAME_SIZE && text_is_name(name))
        return true;
    return fail(f, STATUS_INVALID_ARGUMENT,
                "a world is named after its file, so rename %s to 1 to 64 letters, digits, _ or -",
                text_quote(file_name).text);
}
