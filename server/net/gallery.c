#include "server/net/gallery.h"

#include <stdio.h>
#include <string.h>

#include "protocol/byte_buffer.h"
#include "protocol/text.h"
#include "server/net/embedded.h"

#define KIND_KEY "\nkind: "

extern const embedded_folder builtin_scenes;

size_t gallery_count(void) {
    return builtin_scenes.count;
}

void gallery_name(size_t index, char name[SCENE_NAME_SIZE]) {
    const char *file_name = builtin_scenes.files[index].name;
    snprintf(name, SCENE_NAME_SIZE, "%.*s", (int)strcspn(file_name, "."), file_name);
}

bool gallery_find(const char *name, const char *lack, size_t *index, fault *f) {
    byte_buffer known = {0};
    for (*index = 0; *index < gallery_count(); ++*index) {
        char each[SCENE_NAME_SIZE];
        gallery_name(*index, each);
        if (strcmp(each, name) == 0)
            break;
        byte_buffer_print(&known, "%s%s", *index ? ", " : "", each);
    }
    bool is_found =
        *index < gallery_count() || fail(f, STATUS_NOT_FOUND, "%s is %s a built-in scene (%s)",
                                         text_quote(name).text, lack, known.data);
    byte_buffer_clear(&known);
    return is_found;
}

scene *gallery_load(size_t index, const load_options *options, fault *f) {
    const embedded_file *file = &builtin_scenes.files[index];
    document_source source = {.name = file->name, .bytes = file->bytes, .length = file->size};
    return scene_load(&source, options, f);
}

// The first sentence of the comment that each of our scenes opens with.
static json_t *read_about(const char *text) {
    byte_buffer about = {0};
    const char *end = strchr(text, '.') + 1;
    for (const char *line = text; line < end; line = strchr(line, '\n') + 1) {
        const char *start = line + strlen(line == text ? "# " : "#");
        const char *line_end = strchr(line, '\n');
        byte_buffer_append(&about, start, (size_t)((line_end < end ? line_end : end) - start));
    }
    json_t *sentence = json_stringn(about.data, about.length);
    byte_buffer_clear(&about);
    return sentence;
}

json_t *gallery_describe(void) {
    json_t *scenes = json_array();
    for (size_t i = 0; i < gallery_count(); i++) {
        char name[SCENE_NAME_SIZE];
        gallery_name(i, name);
        const char *text = builtin_scenes.files[i].bytes;
        const char *kind = strstr(text, KIND_KEY) + strlen(KIND_KEY);
        json_array_append_new(scenes, json_pack("{s:s, s:s%, s:o}", "name", name, "kind", kind,
                                                strcspn(kind, "\n"), "about", read_about(text)));
    }
    return json_pack("{s:o}", "scenes", scenes);
}
