#include "server/cli/scene_argument.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "protocol/text.h"
#include "server/net/gallery.h"

static bool is_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISDIR(about.st_mode);
}

scene *scene_argument_load(const char *argument, const load_options *options, fault *f) {
    if (!text_is_name(argument) || is_file(argument))
        return scene_load_file(argument, options, f);
    size_t index;
    return gallery_find(argument, "neither a file nor", &index, f) ? gallery_load(index, options, f)
                                                                   : NULL;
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
