#include "protocol/document.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "protocol/readers.h"
#include "protocol/text.h"

static bool starts_with(const document_source *source, const char *mark) {
    return source->length >= strlen(mark) && memcmp(source->bytes, mark, strlen(mark)) == 0;
}

// Converts as much as is valid, and says whether that was all.
static bool convert_utf16(const document_source *source, byte_buffer *text) {
    char *in = (char *)source->bytes;
    size_t in_left = source->length;
    size_t out_left = 2 * source->length;
    char *out = byte_buffer_extend(text, out_left);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    CHECK(converter != (iconv_t)-1);
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text->length -= out_left;
    return in_left == 0;
}

// Leaves UTF-8 without a byte order mark.
static bool decode(const document_source *source, byte_buffer *text, text_place *where, fault *f) {
    bool is_whole = true;
    if (starts_with(source, "\xff\xfe") || starts_with(source, "\xfe\xff"))
        is_whole = convert_utf16(source, text);
    else if (starts_with(source, "\xef\xbb\xbf"))
        byte_buffer_append(text, (const char *)source->bytes + 3, source->length - 3);
    else
        byte_buffer_append(text, source->bytes, source->length);

    size_t valid = text_valid_length(text->data, strlen(text->data));
    if (is_whole && valid == text->length)
        return true;
    text_place_advance(where, text->data, 0, valid);
    return fail(f, STATUS_INVALID_ARGUMENT, "the text is not UTF-8; save the file as UTF-8");
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static json_t *parse(const char *name, const byte_buffer *text, json_t **places, text_place *where,
                     fault *f) {
    const char *extension = strrchr(name, '.');
    bool is_json = extension && strcasecmp(extension, ".json") == 0;
    const char *start = skip_spaces(text->data);
    if (*start == '\0')
        return json_null();
    if (strncmp(start, "```", 3) == 0) {
        fail(f, STATUS_INVALID_ARGUMENT, "remove the ``` lines, which belong to Markdown");
        return NULL;
    }
    if (!is_json && (*start != '{' || *skip_spaces(start + 1) != '"'))
        return read_yaml(text->data, text->length, places, where, f);

    // JSON is nearly a subset of YAML, but libyaml refuses its surrogate pairs and outer tabs.
    json_t *tree = read_json(text->data, text->length, where, f);
    if (tree && places)
        *places = read_json_places(text->data, text->length);
    if (tree || is_json)
        return tree;
    return read_yaml(text->data, text->length, places, &(text_place){0}, &(fault){0});
}

static json_t *read_source(const document_source *source, json_t **places, text_place *where,
                           fault *f) {
    byte_buffer text = {0};
    *where = (text_place){1, 1};
    json_t *tree = NULL;
    if (source->length > DOCUMENT_MAX_BYTES)
        fail(f, STATUS_TOO_LARGE, "the file is larger than %d MiB", DOCUMENT_MAX_BYTES >> 20);
    else if (decode(source, &text, where, f))
        tree = parse(source->name, &text, places, where, f);
    byte_buffer_clear(&text);
    if (!json_is_null(tree))
        return tree;
    *where = (text_place){1, 1};
    fail(f, STATUS_INVALID_ARGUMENT, "the file is empty");
    return NULL;
}

// A no-break space looks like any other, and its error may come lines later.
static void mention_no_break_space(const document_source *source, fault *f) {
    const char *text = source->bytes;
    const char *end = text + source->length;
    const char *space = source->length ? memmem(text, source->length, "\xc2\xa0", 2) : NULL;
    for (; space; space = memmem(space + 2, (size_t)(end - space) - 2, "\xc2\xa0", 2)) {
        // Between words it is only part of a label or a comment.
        if (space > text && !strchr(":,- \r\n", space[-1]))
            continue;
        text_place place = {1, 1};
        text_place_advance(&place, text, 0, (size_t)(space - text));
        size_t used = strlen(f->message);
        snprintf(f->message + used, sizeof f->message - used,
                 " (line %d has a no-break space at column %d; type a plain one)", place.line,
                 place.column);
        return;
    }
}

static void place_fault(const document_source *source, text_place where, fault *f) {
    fault plain = *f;
    fail(f, plain.status, "%s:%d:%d: %s", source->name, where.line, where.column, plain.message);
    memcpy(f->path, plain.path, sizeof f->path);
    if (f->status == STATUS_INVALID_ARGUMENT)
        mention_no_break_space(source, f);
}

bool document_decode(const document_source *source, byte_buffer *text, fault *f) {
    text_place where = {1, 1};
    if (decode(source, text, &where, f))
        return true;
    place_fault(source, where, f);
    return false;
}

json_t *document_read(const document_source *source, fault *f) {
    text_place where;
    json_t *tree = read_source(source, NULL, &where, f);
    if (!tree)
        place_fault(source, where, f);
    return tree;
}

// Finds the child that the path starts with, and moves the path past it.
static const json_t *find_child(const json_t *inner, const char **path) {
    if (json_is_array(inner) && **path == '[') {
        char *end;
        size_t index = strtoul(*path + 1, &end, 10);
        *path = end + (*end == ']');
        return json_array_get(inner, index);
    }
    // A bad key may hold dots and brackets itself, so the longest that matches is taken.
    const char *rest = *path + (**path == '.');
    const json_t *found = NULL;
    const char *key;
    json_t *child;
    TREE_FOR_EACH(inner, key, child) {
        size_t length = strlen(key);
        if (strncmp(rest, key, length) == 0 && strchr(".[", rest[length]) &&
            rest + length > *path) {
            found = child;
            *path = rest + length;
        }
    }
    return found;
}

void document_locate(const document_source *source, fault *f) {
    json_t *places = NULL;
    text_place where;
    json_decref(read_source(source, &places, &where, &(fault){0}));

    const char *path = f->path;
    for (const json_t *node = places; node; node = find_child(json_array_get(node, 2), &path)) {
        where.line = (int)json_integer_value(json_array_get(node, 0));
        where.column = (int)json_integer_value(json_array_get(node, 1));
    }
    json_decref(places);
    place_fault(source, where, f);
}

// `keys` are separated by dots, and are cut apart in place.
static bool assign(json_t *map, char *keys, json_t *value, const tree_path *at, size_t depth,
                   fault *f) {
    const char *key = strsep(&keys, ".");
    if (!json_is_object(map))
        return fail_at(f, at, "is not a map, so set it as a whole");
    if (!text_is_name(key))
        return fail_at(f, at, "%s is not a key; write KEY.KEY=VALUE", text_quote(key).text);
    if (!check_tree_limits(depth, 0, f))
        return false;
    if (!keys)
        return json_object_set(map, key, value) == 0;

    // The inner map is copied, since aliases share theirs.
    const json_t *inner = tree_get(map, key);
    json_t *changed = inner ? json_copy((json_t *)inner) : json_object();
    bool is_assigned = assign(changed, keys, value, PATH_KEY(at, key), depth + 1, f);
    if (is_assigned)
        json_object_set(map, key, changed);
    json_decref(changed);
    return is_assigned;
}

bool document_override(json_t *tree, const char *assignment, fault *f) {
    const char *equals = strchr(assignment, '=');
    if (!equals || *skip_spaces(equals + 1) == '\0')
        return fail(f, STATUS_INVALID_ARGUMENT, "expected KEY=VALUE, as in params.dye_decay=0.1");
    json_t *value = read_yaml(equals + 1, strlen(equals + 1), NULL, &(text_place){0}, f);
    if (!value)
        return false;
    char *keys = strndup(assignment, (size_t)(equals - assignment));
    CHECK(keys);
    bool is_assigned = assign(tree, keys, value, NULL, 1, f);
    free(keys);
    json_decref(value);
    return is_assigned;
}
