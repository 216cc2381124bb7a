#include "protocol/schema_errors.h"

#include <stdio.h>
#include <string.h>

#include "protocol/text.h"

static void print_words(const char *const *words, byte_buffer *out) {
    for (size_t i = 0; words[i]; i++) {
        const char *before = i == 0 ? "" : words[i + 1] ? ", " : " or ";
        byte_buffer_print(out, "%s\"%s\"", before, words[i]);
    }
}

static void print_range(const schema_value *value, byte_buffer *out) {
    byte_buffer_print(out, "from %s to %s%s%s", text_number(value->min).text,
                      text_number(value->max).text, value->unit ? " " : "",
                      value->unit ? value->unit : "");
}

void schema_describe(int dimensions, const schema_value *value, byte_buffer *out) {
    switch (value->type) {
    case VALUE_BOOL:
        byte_buffer_print(out, "true or false");
        break;
    case VALUE_INTEGER:
    case VALUE_NUMBER:
        byte_buffer_print(out, "%s ", value->type == VALUE_INTEGER ? "an integer" : "a number");
        print_range(value, out);
        break;
    case VALUE_NAME:
        byte_buffer_print(out, "a name of 1 to %d letters, digits, _ or -", NAME_MAX_LENGTH);
        break;
    case VALUE_TEXT:
        byte_buffer_print(out, "text of %.0f to %.0f bytes", value->min, value->max);
        break;
    case VALUE_CHOICE:
        print_words(value->choices, out);
        break;
    case VALUE_EITHER:
        print_words(value->choices, out);
        byte_buffer_print(out, ", or a map with ");
        print_words(value->record->one_of, out);
        break;
    case VALUE_ID:
        byte_buffer_print(out, "a number, or text of at most %.0f bytes", value->max);
        break;
    case VALUE_TUPLE:
        byte_buffer_print(out, "a list of %.0f %s ", value->max,
                          value->item->type == VALUE_INTEGER ? "integers" : "numbers");
        print_range(value->item, out);
        break;
    case VALUE_VECTOR:
        byte_buffer_print(out, "%sa list of %s numbers ", value->takes_number ? "a number or " : "",
                          dimensions == 0   ? "2 or 3"
                          : dimensions == 2 ? "2"
                                            : "3");
        print_range(value->item, out);
        break;
    case VALUE_TURN:
        schema_describe(dimensions, value->item, out);
        if (dimensions != 2)
            byte_buffer_print(out, ", or %sa list of 3", dimensions == 0 ? "in 3D " : "");
        break;
    case VALUE_LIST:
        byte_buffer_print(out, "a list of %.0f to %.0f items, each ", value->min, value->max);
        schema_describe(dimensions, value->item, out);
        break;
    case VALUE_RECORD:
    case VALUE_MAP:
        byte_buffer_print(out, "a map");
        break;
    }
}

static short_text describe_found(const json_t *value) {
    if (json_is_string(value))
        return text_quote(json_string_value(value));
    if (json_is_number(value))
        return text_number(json_number_value(value));
    if (json_is_array(value)) {
        short_text found;
        snprintf(found.text, sizeof found.text, "a list of %zu", json_array_size(value));
        return found;
    }
    if (json_is_object(value))
        return (short_text){"a map"};
    if (json_is_boolean(value))
        return json_is_true(value) ? (short_text){"true"} : (short_text){"false"};
    return (short_text){"null"};
}

// The most numbers with a fraction that a list of this type holds.
static size_t count_fractions(int dimensions, const schema_value *expected) {
    if (expected->type == VALUE_VECTOR)
        return dimensions == 2 ? 2 : 3;
    bool is_of_numbers = expected->type == VALUE_TUPLE && expected->item->type == VALUE_NUMBER;
    return is_of_numbers ? (size_t)expected->max : 0;
}

// `[0,5, 1,5]` reads as four integers.
static bool is_split_at_commas(size_t expected, const json_t *list) {
    size_t count = json_array_size(list);
    for (size_t i = 0; i < count; i++) {
        if (!json_is_integer(json_array_get(list, i)))
            return false;
    }
    return count > expected && count <= 2 * expected;
}

#define FRACTIONS_HINT "if these have fractions, " DECIMAL_COMMA_HINT

static short_text find_hint(int dimensions, const schema_value *expected, const json_t *value) {
    const char *text = json_string_value(value);
    bool wants_number = expected->type == VALUE_NUMBER || expected->type == VALUE_INTEGER ||
                        expected->type == VALUE_TURN || expected->takes_number;
    bool is_vector = expected->type == VALUE_VECTOR;
    size_t count = json_array_size(value);
    bool wants_text = expected->type == VALUE_NAME || expected->type == VALUE_TEXT;
    bool may_be_split = is_split_at_commas(count_fractions(dimensions, expected), value);
    double number;

    if (expected->choices && text) {
        suggestion near = {.typed = text};
        for (const char *const *choice = expected->choices; *choice; choice++)
            suggestion_offer(&near, *choice);
        return suggestion_text(&near);
    }
    if (wants_number && text && text_has_decimal_comma(text))
        return (short_text){"; " DECIMAL_COMMA_HINT};
    if ((is_vector || expected->type == VALUE_TURN) && dimensions == 2 && count == 3)
        return may_be_split ? (short_text){"; this world is 2D, and " FRACTIONS_HINT}
                            : (short_text){"; this world is 2D"};
    if (is_vector && dimensions == 3 && count == 2)
        return (short_text){"; this world is 3D"};
    if (may_be_split)
        return (short_text){"; " FRACTIONS_HINT};
    if (wants_number && text && text_to_number(text, &number))
        return (short_text){"; leave out the quotes"};
    if (wants_text && (json_is_number(value) || json_is_boolean(value)))
        return (short_text){"; put it in quotes"};
    return (short_text){""};
}

bool refuse_value(int dimensions, const schema_value *expected, const json_t *value,
                  const tree_path *at, fault *f) {
    const char *word = json_string_value(value);
    const char *reason = word && expected->explain ? expected->explain(word) : NULL;
    if (reason)
        return fail_at(f, at, "%s %s", text_quote(word).text, reason);

    byte_buffer wanted = {0};
    schema_describe(dimensions, expected, &wanted);
    fail_at(f, at, "%s %s, not %s%s", at ? "must be" : "expected", wanted.data,
            describe_found(value).text, find_hint(dimensions, expected, value).text);
    byte_buffer_clear(&wanted);
    return false;
}

bool refuse_missing(int dimensions, const schema_row *row, const json_t *map, const tree_path *at,
                    fault *f) {
    suggestion near = {.typed = row->name};
    const char *key;
    json_t *member;
    TREE_FOR_EACH(map, key, member) {
        if (strcmp(key, row->name) != 0)
            suggestion_offer(&near, key);
    }
    if (near.best && near.distance <= 1)
        return fail_at(f, PATH_KEY(at, near.best), "unknown key; did you mean \"%s\"?", row->name);

    byte_buffer wanted = {0};
    schema_describe(dimensions, row->value, &wanted);
    fail_at(f, PATH_KEY(at, row->name), "missing; it must be %s", wanted.data);
    byte_buffer_clear(&wanted);
    return false;
}

bool refuse_unknown(const schema *s, const char *key, const tree_path *at, fault *f) {
    suggestion near = {.typed = key};
    byte_buffer known = {0};
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(s, i)); i++) {
        suggestion_offer(&near, row->name);
        byte_buffer_print(&known, "%s%s", i == 0 ? "; the keys here are " : ", ", row->name);
    }
    short_text hint = suggestion_text(&near);
    fail_at(f, PATH_KEY(at, key), "unknown key %s%s", text_quote(key).text,
            near.best || !known.data ? hint.text : known.data);
    byte_buffer_clear(&known);
    return false;
}

bool refuse_one_of(const schema *s, size_t given_count, const tree_path *at, fault *f) {
    byte_buffer keys = {0};
    print_words(s->one_of, &keys);
    fail_at(f, at, "%s one of %s", given_count == 0 ? "needs" : "takes only", keys.data);
    byte_buffer_clear(&keys);
    return false;
}
