#include "tests/protocol/trees.h"

#include <stdlib.h>
#include <string.h>

static char *with_double_quotes(const char *text) {
    char *copy = strdup(text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return copy;
}

json_t *tree_of(const char *text) {
    char *json = with_double_quotes(text);
    json_error_t error;
    json_t *tree = json_loads(json, JSON_DECODE_ANY, &error);
    if (!tree)
        fail_msg("%s in %s", error.text, json);
    free(json);
    return tree;
}

static char *canonical(const json_t *tree) {
    char *text = json_dumps(tree, JSON_ENCODE_ANY);
    assert_non_null(text);
    json_t *reals = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    free(text);
    text = json_dumps(reals, JSON_ENCODE_ANY | JSON_SORT_KEYS);
    json_decref(reals);
    return text;
}

void assert_tree(const json_t *tree, const char *expected) {
    json_t *expected_tree = tree_of(expected);
    char *expected_text = canonical(expected_tree);
    char *text = canonical(tree);
    assert_string_equal(text, expected_text);
    free(text);
    free(expected_text);
    json_decref(expected_tree);
}

void assert_fault(const fault *f, status expected, const char *part_of_message) {
    char *part = with_double_quotes(part_of_message);
    if (!strstr(f->message, part))
        fail_msg("expected: %s\n   found: %s", part, f->message);
    free(part);
    assert_string_equal(status_code(f->status), status_code(expected));
}

uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

void corrupt(byte_buffer *bytes, uint64_t *state) {
    static const char syntax[] = "{}[]:,&*<!\"'\\\n\t -.0e";
    for (uint32_t left = 1 + next_random(state) % 3; left > 0 && bytes->length > 0; left--) {
        size_t at = next_random(state) % bytes->length;
        uint32_t way = next_random(state) % 4;
        if (way == 0) {
            memmove(bytes->data + at, bytes->data + at + 1, bytes->length-- - at);
            continue;
        }
        if (way == 1) {
            byte_buffer_extend(bytes, 1);
            memmove(bytes->data + at + 1, bytes->data + at, bytes->length - at - 1);
        }
        uint32_t pick = next_random(state);
        bytes->data[at] = (char)(way == 2 ? pick : (uint8_t)syntax[pick % strlen(syntax)]);
    }
}
