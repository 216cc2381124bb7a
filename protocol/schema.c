#include "protocol/schema.h"

#include <math.h>
#include <string.h>

#include "protocol/schema_errors.h"
#include "protocol/text.h"

const schema_value bool_value = {.type = VALUE_BOOL};
const schema_value name_value = {.type = VALUE_NAME};

// Memory for a value. A NULL address discards it.
typedef struct target {
    char *address;
    size_t size;
} target;

static target target_of(void *out, schema_slot slot) {
    if (!out || slot.size == 0)
        return (target){0};
    return (target){(char *)out + slot.offset, slot.size};
}

static void store(target to, const void *value, size_t size) {
    if (!to.address)
        return;
    CHECK(to.size == size);
    memcpy(to.address, value, size);
}

static void store_pointer(target to, const void *pointer) {
    store(to, &pointer, sizeof pointer);
}

static void store_number(target to, value_type type, double number) {
    if (type == VALUE_NUMBER)
        store(to, &number, sizeof number);
    else if (to.size == sizeof(int64_t))
        store(to, &(int64_t){(int64_t)number}, sizeof(int64_t));
    else if (to.size == sizeof(int))
        store(to, &(int){(int)number}, sizeof(int));
    else
        store(to, &(bool){number != 0}, sizeof(bool));
}

static void store_name(target to, const char *name) {
    if (to.address && to.size > NAME_MAX_LENGTH)
        memcpy(to.address, name, strlen(name) + 1);
    else
        store_pointer(to, name);
}

static int find_word(const char *const *words, const char *word) {
    for (int i = 0; word && words[i]; i++) {
        if (strcmp(words[i], word) == 0)
            return i;
    }
    return -1;
}

static bool is_within(const schema_value *expected, double number) {
    return number >= expected->min && number <= expected->max;
}

// Judges the value itself, and not yet its elements or members.
static bool fits(int dimensions, const schema_value *expected, const json_t *value) {
    double number = json_number_value(value);
    double text_length = (double)json_string_length(value);
    double count = (double)json_array_size(value);
    switch (expected->type) {
    case VALUE_BOOL:
        return json_is_boolean(value);
    case VALUE_INTEGER:
        return json_is_number(value) && is_within(expected, number) && number == floor(number);
    case VALUE_NUMBER:
        return json_is_number(value) && is_within(expected, number);
    case VALUE_NAME:
        return json_is_string(value) && text_is_name(json_string_value(value));
    case VALUE_TEXT:
        return json_is_string(value) && is_within(expected, text_length);
    case VALUE_CHOICE:
        return find_word(expected->choices, json_string_value(value)) >= 0;
    case VALUE_ID:
        return json_is_number(value) || (json_is_string(value) && text_length <= expected->max);
    case VALUE_TUPLE:
        return json_is_array(value) && count == expected->max;
    case VALUE_VECTOR:
        if (json_is_array(value))
            return dimensions ? count == dimensions : count == 2 || count == 3;
        return expected->takes_number && fits(dimensions, expected->item, value);
    case VALUE_TURN:
        if (json_is_array(value))
            return dimensions != 2 && count == 3;
        return fits(dimensions, expected->item, value);
    case VALUE_LIST:
        return json_is_array(value) && is_within(expected, count);
    case VALUE_EITHER:
        return json_is_object(value) || find_word(expected->choices, json_string_value(value)) >= 0;
    case VALUE_RECORD:
    case VALUE_MAP:
        return json_is_object(value);
    }
    return false;
}

static bool read_value(int dimensions, const schema_value *expected, const json_t *value,
                       const tree_path *at, target to, fault *f);

static bool read_elements(int dimensions, const schema_value *item, const json_t *list,
                          const tree_path *at, target to, fault *f) {
    size_t size = item->type == VALUE_INTEGER ? sizeof(int) : sizeof(double);
    CHECK(!to.address || json_array_size(list) * size <= to.size);
    for (size_t i = 0; i < json_array_size(list); i++) {
        target element = target_of(to.address, (schema_slot){i * size, size});
        if (!read_value(dimensions, item, json_array_get(list, i), PATH_INDEX(at, i), element, f))
            return false;
    }
    return true;
}

static bool read_value(int dimensions, const schema_value *expected, const json_t *value,
                       const tree_path *at, target to, fault *f) {
    if (!fits(dimensions, expected, value))
        return refuse_value(dimensions, expected, value, at, f);
    switch (expected->type) {
    case VALUE_BOOL:
        store_number(to, VALUE_BOOL, json_is_true(value));
        break;
    case VALUE_INTEGER:
    case VALUE_NUMBER:
        // Adding zero turns -0 into 0, so that a value means the same however it was written.
        store_number(to, expected->type, json_number_value(value) + 0.0);
        break;
    case VALUE_NAME:
        store_name(to, json_string_value(value));
        break;
    case VALUE_TEXT:
        store_pointer(to, json_string_value(value));
        break;
    case VALUE_CHOICE:
        store_number(to, VALUE_CHOICE, find_word(expected->choices, json_string_value(value)));
        break;
    case VALUE_ID:
    case VALUE_MAP:
        store_pointer(to, value);
        break;
    case VALUE_EITHER:
        store_pointer(to, value);
        return json_is_string(value) ||
               schema_read_in(dimensions, expected->record, value, at, NULL, f);
    case VALUE_TURN:
        store(to, (double[3]){0, 0, json_number_value(value) + 0.0}, sizeof(double[3]));
        return read_elements(dimensions, expected->item, value, at, to, f);
    case VALUE_TUPLE:
    case VALUE_VECTOR:
        return read_elements(dimensions, expected->item, value, at, to, f);
    case VALUE_LIST:
        store_pointer(to, value);
        return read_elements(dimensions, expected->item, value, at, (target){0}, f);
    case VALUE_RECORD:
        return schema_read_in(dimensions, expected->record, value, at, to.address, f);
    }
    return true;
}

bool schema_check_in(int dimensions, const schema_value *expected, const json_t *value,
                     const tree_path *at, fault *f) {
    return read_value(dimensions, expected, value, at, (target){0}, f);
}

bool schema_check(const schema_value *expected, const json_t *value, const tree_path *at,
                  fault *f) {
    return schema_check_in(0, expected, value, at, f);
}

const schema_row *schema_row_at(const schema *s, size_t index) {
    for (; s; s = s->base) {
        for (const schema_row *row = s->rows; row->name; row++) {
            if (index-- == 0)
                return row;
        }
    }
    return NULL;
}

const schema_row *schema_find_row(const schema *s, const char *name, const tree_path *at,
                                  fault *f) {
    for (const schema *part = s; part; part = part->base) {
        for (const schema_row *row = part->rows; row->name; row++) {
            if (strcmp(row->name, name) == 0)
                return row;
        }
    }
    refuse_unknown(s, name, at, f);
    return NULL;
}

static bool has_preset(const schema_row *row) {
    value_type type = row->value->type;
    return !row->is_required && !row->absent &&
           (type == VALUE_BOOL || type == VALUE_INTEGER || type == VALUE_NUMBER ||
            type == VALUE_CHOICE || row->value->takes_number);
}

json_t *schema_preset(const schema_row *row) {
    if (!has_preset(row))
        return NULL;
    if (row->value->type == VALUE_BOOL)
        return json_boolean(row->preset != 0);
    if (row->value->type == VALUE_CHOICE)
        return json_string(row->value->choices[(int)row->preset]);
    if (row->preset == floor(row->preset))
        return json_integer((json_int_t)row->preset);
    return json_real(row->preset);
}

static void store_preset(const schema_row *row, void *out) {
    target to = target_of(out, row->slot);
    if (has_preset(row) && !row->value->takes_number)
        store_number(to, row->value->type, row->preset);
    if (row->value->type != VALUE_RECORD)
        return;
    const schema_row *inner;
    for (size_t i = 0; (inner = schema_row_at(row->value->record, i)); i++)
        store_preset(inner, to.address);
}

static bool read_row(int dimensions, const schema_row *row, const json_t *map, const tree_path *at,
                     void *out, fault *f) {
    const json_t *value = tree_get(map, row->name);
    store_number(target_of(out, row->given), VALUE_BOOL, value != NULL);
    if (value)
        return read_value(dimensions, row->value, value, PATH_KEY(at, row->name),
                          target_of(out, row->slot), f);
    if (row->is_required)
        return refuse_missing(dimensions, row, map, at, f);
    store_preset(row, out);
    return true;
}

static bool check_one_of(const schema *s, const json_t *map, const tree_path *at, fault *f) {
    if (!s->one_of)
        return true;
    size_t given_count = 0;
    for (const char *const *key = s->one_of; *key; key++)
        given_count += tree_get(map, *key) != NULL;
    return given_count == 1 || refuse_one_of(s, given_count, at, f);
}

bool schema_read_in(int dimensions, const schema *s, const json_t *map, const tree_path *at,
                    void *out, fault *f) {
    if (!json_is_object(map))
        return refuse_value(dimensions, RECORD(s), map, at, f);

    // Unknown keys go first, since a misspelt key is why another is missing.
    const char *key;
    json_t *member;
    TREE_FOR_EACH(map, key, member) {
        if (!schema_find_row(s, key, at, f))
            return false;
    }
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(s, i)); i++) {
        if (!read_row(dimensions, row, map, at, out, f))
            return false;
    }
    return check_one_of(s, map, at, f);
}

bool schema_read(const schema *s, const json_t *map, const tree_path *at, void *out, fault *f) {
    return schema_read_in(0, s, map, at, out, f);
}

bool schema_read_tag(const json_t *map, const char *key, const char *const *names,
                     const tree_path *at, int *index, fault *f) {
    if (!json_is_object(map))
        return refuse_value(0, MAP(NULL), map, at, f);
    const schema_row row = {key, CHOICE(names), .is_required = true, .slot = {0, sizeof *index}};
    return read_row(0, &row, map, at, index, f);
}

const char *schema_unit(const schema_value *value) {
    return value->item ? schema_unit(value->item) : value->unit;
}
