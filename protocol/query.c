#include "protocol/query.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

// What does not read as its type stays text, for the walker to refuse in its own words.
static json_t *read_scalar(const schema_value *expected, const char *text) {
    bool is_on;
    if (expected->type == VALUE_BOOL && text_to_switch(*text ? text : "1", &is_on))
        return json_boolean(is_on);
    double number;
    bool wants_number = expected->type == VALUE_NUMBER || expected->type == VALUE_INTEGER;
    return wants_number && text_to_number(text, &number) ? json_real(number) : json_string(text);
}

static json_t *read_list(const schema_value *item, const json_t *texts) {
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(texts); i++) {
        char *parts = strdup(json_string_value(json_array_get(texts, i)));
        CHECK(parts);
        char *rest = NULL;
        for (char *part = strtok_r(parts, ",", &rest); part; part = strtok_r(NULL, ",", &rest))
            json_array_append_new(list, read_scalar(item, part));
        free(parts);
    }
    return list;
}

static bool add_argument(const schema *rows, const char *name, const json_t *texts, json_t *map,
                         fault *f) {
    const schema_row *row = schema_find_row(rows, name, NULL, f);
    if (!row)
        return false;
    bool is_list = row->value->type == VALUE_LIST;
    if (!is_list && json_array_size(texts) > 1)
        return fail_at(f, PATH_KEY(NULL, name), "is given twice");
    json_t *value = is_list ? read_list(row->value->item, texts)
                            : read_scalar(row->value, json_string_value(json_array_get(texts, 0)));
    json_object_set_new(map, name, value);
    return schema_check(row->value, value, PATH_KEY(NULL, name), f);
}

json_t *query_read(const schema *rows, const json_t *query, fault *f) {
    json_t *map = json_object();
    const char *name;
    json_t *texts;
    TREE_FOR_EACH(query, name, texts) {
        if (!add_argument(rows, name, texts, map, f)) {
            json_decref(map);
            fail(f, f->status, "in the query: %s", f->message);
            return NULL;
        }
    }
    return map;
}
