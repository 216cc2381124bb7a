// Run from the repository's root. Writes the generated files or, with --check, compares them.
#include <stdio.h>
#include <string.h>

#include "tools/generate/generate.h"

static const struct {
    const char *path;
    void (*write)(byte_buffer *out);
} files[] = {
    {"clients/python/sluice/generated.py", write_python},
    {"docs/reference.md", write_reference},
    {"web_client/client/generated.ts", write_typescript},
};

static bool save(const char *path, const byte_buffer *text) {
    FILE *file = fopen(path, "w");
    bool is_written = file && fputs(text->data, file) >= 0;
    if (file && fclose(file) == 0 && is_written)
        return true;
    perror(path);
    return false;
}

static bool is_current(const char *path, const byte_buffer *text) {
    byte_buffer saved = {0};
    char *bytes = byte_buffer_extend(&saved, text->length + 1);
    FILE *file = fopen(path, "r");
    bool is_same = file && fread(bytes, 1, saved.length, file) == text->length &&
                   memcmp(bytes, text->data, text->length) == 0;
    if (file)
        fclose(file);
    byte_buffer_clear(&saved);
    if (!is_same)
        fprintf(stderr, "%s is out of date. Run: " REGENERATE_COMMAND "\n", path);
    return is_same;
}

int main(int argc, char **argv) {
    bool checks = argc > 1 && strcmp(argv[1], "--check") == 0;
    int exit_code = 0;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        byte_buffer text = {0};
        files[i].write(&text);
        if (!(checks ? is_current : save)(files[i].path, &text))
            exit_code = 1;
        byte_buffer_clear(&text);
    }
    return exit_code;
}
