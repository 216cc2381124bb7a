#include "protocol/tree.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text.h"

void tree_write_path(const tree_path *at, char *text, size_t size) {
    text[0] = '\0';
    if (!at)
        return;
    tree_write_path(at->parent, text, size);
    size_t used = strlen(text);
    if (at->key)
        snprintf(text + used, size - used, "%s%.80s", at->parent ? "." : "", at->key);
    else
        snprintf(text + used, size - used, "[%zu]", at->index);
}

bool fail_at(fault *f, const tree_path *at, const char *format, ...) {
    char path[sizeof f->path];
    tree_write_path(at, path, sizeof path);
    text_make_printable(path);

    char reason[sizeof f->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    fail(f, STATUS_INVALID_ARGUMENT, "%s%s%s", path, path[0] ? ": " : "", reason);
    memcpy(f->path, path, sizeof path);
    return false;
}

const json_t *tree_get(const json_t *map, const char *key) {
    const json_t *member = json_object_get(map, key);
    return json_is_null(member) ? NULL : member;
}

uint64_t tree_get_count(const json_t *map, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(map, key));
}

bool tree_list_has(const json_t *list, const char *text) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *element = json_string_value(json_array_get(list, i));
        if (element && strcmp(element, text) == 0)
            return true;
    }
    return false;
}

void tree_read_vector(const json_t *list, double vector[3]) {
    // Adding zero turns -0 into 0.
    for (size_t axis = 0; axis < 3; axis++)
        vector[axis] = json_number_value(json_array_get(list, axis)) + 0.0;
}

json_t *tree_merge(const json_t *base, const json_t *changes) {
    json_t *merged = json_copy((json_t *)base);
    const char *key;
    json_t *changed;
    TREE_FOR_EACH(changes, key, changed) {
        const json_t *old = json_object_get(base, key);
        if (json_is_object(old) && json_is_object(changed))
            json_object_set_new(merged, key, tree_merge(old, changed));
        else
            json_object_set(merged, key, changed);
    }
    return merged;
}

json_t *tree_without_nulls(const json_t *tree) {
    if (json_is_string(tree))
        return json_incref((json_t *)tree);
    if (!json_is_object(tree))
        return json_deep_copy(tree);
    json_t *copy = json_object();
    const char *key;
    json_t *member;
    TREE_FOR_EACH(tree, key, member) {
        if (!json_is_null(member))
            json_object_set_new(copy, key, tree_without_nulls(member));
    }
    return copy;
}

void tree_unshare(json_t **tree) {
    // jansson counts atomically, so the other holder may be on another thread.
    _Static_assert(JANSSON_THREAD_SAFE_REFCOUNT, "trees are shared between threads");
    if (__atomic_load_n(&(*tree)->refcount, __ATOMIC_ACQUIRE) == 1)
        return;
    json_t *copy = json_copy(*tree);
    json_decref(*tree);
    *tree = copy;
}
