#include "tests/protocol/trees.h"

#include <stdio.h>
#include <string.h>

#include "protocol/document.h"

static document_source source_of(const char *name, const char *text) {
    return (document_source){name, text, strlen(text)};
}

static void assert_source_reads(document_source source, const char *expected) {
    fault f;
    json_t *tree = document_read(&source, &f);
    if (!tree)
        fail_msg("%s", f.message);
    assert_tree(tree, expected);
    json_decref(tree);
}

static void assert_reads(const char *text, const char *expected) {
    assert_source_reads(source_of("a.yaml", text), expected);
}

static void assert_source_refused(document_source source, status expected, const char *message) {
    fault f;
    assert_null(document_read(&source, &f));
    assert_fault(&f, expected, message);
}

static void assert_refused(const char *text, const char *message) {
    assert_source_refused(source_of("a.yaml", text), STATUS_INVALID_ARGUMENT, message);
}

static void assert_place(document_source source, const char *path, const char *expected) {
    fault f = {STATUS_CONFLICT, .message = "why"};
    snprintf(f.path, sizeof f.path, "%s", path);
    document_locate(&source, &f);
    assert_fault(&f, STATUS_CONFLICT, expected);
    assert_string_equal(f.path, path);
}

static byte_buffer utf16_of(const char *ascii, bool is_big_endian, bool has_mark) {
    byte_buffer bytes = {0};
    if (has_mark)
        byte_buffer_append(&bytes, is_big_endian ? "\xfe\xff" : "\xff\xfe", 2);
    for (; *ascii; ascii++)
        ((char *)byte_buffer_extend(&bytes, 2))[is_big_endian] = *ascii;
    return bytes;
}

static void scalars_take_their_yaml_types(void **state) {
    (void)state;
    assert_reads("[1e-3, .5, +2, 010, 1.9, 1E3, 100000000000000000000]",
                 "[0.001, 0.5, 2, 10, 1.9, 1000, 1e20]");
    assert_reads("[true, False, ~, null, no, on]", "[true, false, null, null, 'no', 'on']");
    assert_reads("[2x, '2', !!str 2, !!float 2, 1.2.3]", "['2x', '2', '2', 2, '1.2.3']");
    assert_reads("a:\n7: x\n", "{'a': null, '7': 'x'}");
}

static void a_byte_order_mark_and_line_endings_change_nothing(void **state) {
    (void)state;
    assert_reads("\xef\xbb\xbf"
                 "a: 1\r\nb: [2]\r\n",
                 "{'a': 1, 'b': [2]}");
    assert_reads("a: 1\rb: [2]", "{'a': 1, 'b': [2]}");
    assert_source_reads(source_of("a.json", "\xef\xbb\xbf{\"a\":\r\n1}"), "{'a': 1}");
    assert_place(source_of("f", "\xef\xbb\xbf"
                                "a: 1\r\nb: [2]\r\n"),
                 "b[0]", "f:2:5: why");
}

static void utf16_with_its_mark_changes_nothing(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        bool is_json = i >= 2;
        byte_buffer bytes = utf16_of(is_json ? "{\"a\":1,\n\"b\":2}" : "a: 1\nb: 2\n", i % 2, true);
        document_source source = {is_json ? "a.json" : "a.yaml", bytes.data, bytes.length};
        assert_source_reads(source, "{'a': 1, 'b': 2}");
        assert_place(source, "b", ":2:1: why");
        source.length--;
        assert_source_refused(source, STATUS_INVALID_ARGUMENT, "save the file as UTF-8");
        byte_buffer_clear(&bytes);
    }
}

static void other_encodings_are_refused_with_a_place(void **state) {
    (void)state;
    assert_refused("a: 1\r\nb: \xc3\xa9 caf\xe9\n", "a.yaml:2:9: the text is not UTF-8");
    byte_buffer bytes = utf16_of("a: 1\n", false, false);
    assert_source_refused((document_source){"a.yaml", bytes.data, bytes.length},
                          STATUS_INVALID_ARGUMENT, "a.yaml:1:2: the text is not UTF-8");
    byte_buffer_clear(&bytes);
    assert_refused("a: 1\nb: \x01\n", "a.yaml:2:4: bad YAML: control characters");
}

static void json_that_libyaml_refuses_is_read_under_any_name(void **state) {
    (void)state;
    assert_reads("\t{\n\t\"a\": \"\\ud83c\\udf0a\"\n}\n\t", "{'a': '🌊'}");
    assert_reads("{\"a\": 1, b: [2,]} # YAML after all", "{'a': 1, 'b': [2]}");
}

static void a_json_file_is_held_to_json(void **state) {
    (void)state;
    assert_source_refused(source_of("a.json", "{\n  \"a\": 1,\n}"), STATUS_INVALID_ARGUMENT,
                          "a.json:3:1: bad JSON");
    assert_source_refused(source_of("a.json", "{\n  // note\n}"), STATUS_INVALID_ARGUMENT,
                          "JSON has no comments");
}

static void aliases_and_merge_keys_are_expanded(void **state) {
    (void)state;
    assert_reads("a: &x [1, &y 2]\nb: *x\nc: *y", "{'a': [1, 2], 'b': [1, 2], 'c': 2}");
    assert_reads(
        "- &x {a: 1, b: 1}\n- &y {b: 2, c: 2}\n- {a: 3, <<: [*x, *y]}\n- {<<: *x, b: 4}",
        "[{'a': 1, 'b': 1}, {'b': 2, 'c': 2}, {'a': 3, 'b': 1, 'c': 2}, {'a': 1, 'b': 4}]");
    assert_refused("a: 1\nb: {<<: 3}", "a.yaml:2:4: b: << takes a map");
}

static void what_libyaml_lets_through_is_refused(void **state) {
    (void)state;
    assert_refused("a: 1\nb:\n  c: 1\n  c: 2\n", "a.yaml:4:3: b.c: duplicate key");
    assert_refused("a: 1\n---\nb: 2\n", "a.yaml:3:1: a second YAML document");
    assert_refused("a: &x [*x]", "a.yaml:1:8: a[0]: the alias 'x'");
    assert_refused("a: &x {<<: *x}", "the alias 'x'");
    assert_refused("a: .nan", "a.yaml:1:4: a: must be a finite number");
    assert_refused("a: -.Inf", "finite");
    assert_refused("a: \"x\\0\"", "NUL");
    assert_refused("[1]: 2", "a key must be text");
    assert_refused("a: !include b.yaml", "unknown tag '!include'");
}

static void a_file_with_nothing_in_it_is_refused(void **state) {
    (void)state;
    assert_refused("", "a.yaml:1:1: the file is empty");
    assert_refused("# only a comment\n---\n", "a.yaml:1:1: the file is empty");
    assert_reads("---\na: 1\n...\n---\n", "{'a': 1}");
}

static void slips_of_typing_are_named(void **state) {
    (void)state;
    assert_refused("a:\n  b: {radius: 0,05}\n",
                   "a.yaml:2:17: a.b: '05' stands alone; write decimals");
    assert_refused("é:\n\tb: 1\n", "a.yaml:2:1: bad YAML: indent with spaces");
    assert_refused("```yaml\na: 1\n```\n", "a.yaml:1:1: remove the ``` lines");
    assert_refused("# 5\u00a0m\na:\u00a0x\nb: 2\n", "line 2 has a no-break space at column 3");
    assert_refused("a: [1, 2\nb: 3\n", "starts on line 1");
}

static void an_alias_bomb_is_refused(void **state) {
    (void)state;
    byte_buffer text = {0};
    byte_buffer_print(&text, "- &a0 x\n");
    for (int level = 1; level <= 9; level++) {
        byte_buffer_print(&text, "- &a%d [", level);
        for (int i = 0; i < 10; i++)
            byte_buffer_print(&text, "*a%d, ", level - 1);
        byte_buffer_print(&text, "]\n");
    }
    assert_source_refused(source_of("a", text.data), STATUS_TOO_LARGE, "once aliases are expanded");
    byte_buffer_clear(&text);
}

static void deep_nesting_is_refused_even_through_aliases(void **state) {
    (void)state;
    byte_buffer text = {0};
    memset(byte_buffer_extend(&text, 80000), '[', 80000);
    assert_source_refused(source_of("a", text.data), STATUS_TOO_LARGE, "a:1:33: lists and maps");
    byte_buffer_clear(&text);

    byte_buffer_print(&text, "- &a0 x\n");
    for (int level = 1; level <= 40; level++)
        byte_buffer_print(&text, "- &a%d [*a%d]\n", level, level - 1);
    assert_source_refused(source_of("a", text.data), STATUS_TOO_LARGE, "a:33:9: lists and maps");
    byte_buffer_clear(&text);
}

static void a_file_past_the_size_limit_is_refused(void **state) {
    (void)state;
    byte_buffer text = {0};
    memset(byte_buffer_extend(&text, DOCUMENT_MAX_BYTES + 1), ' ', DOCUMENT_MAX_BYTES + 1);
    assert_source_refused(source_of("a", text.data), STATUS_TOO_LARGE, "larger than 4 MiB");
    byte_buffer_clear(&text);
}

static void a_path_is_placed_at_its_key_or_element(void **state) {
    (void)state;
    document_source yaml =
        source_of("y", "# note\na: &x\n  b: [1, {c: 2}]\n  b.d: 3\ne: {<<: *x}\n");
    assert_place(yaml, "", "y:2:1:");
    assert_place(yaml, "a.b[1].c", "y:3:11:");
    assert_place(yaml, "a.b.d", "y:4:3:");
    assert_place(yaml, "e.b[0]", "y:3:7:");
    assert_place(yaml, "e.missing", "y:5:1:");

    document_source json =
        source_of("j.json", "{\"é\": \"}\\\"\", \"\\u0061\":\r\n\t[[], {\"c\": 2}]}");
    assert_place(json, "a", "j.json:1:14:");
    assert_place(json, "a[1].c", "j.json:2:8:");
    assert_place(json, "a[5]", "j.json:1:14:");
}

static void an_override_changes_one_place_only(void **state) {
    (void)state;
    document_source source = source_of("a", "a: &x {n: 1}\nb: *x\n");
    fault f;
    json_t *tree = document_read(&source, &f);
    assert_true(document_override(tree, "b.n=[1e-3, 2]", &f));
    assert_true(document_override(tree, "c.d=x=y", &f));

    assert_false(document_override(tree, "a.n", &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "expected KEY=VALUE");
    assert_false(document_override(tree, "a.n=", &f));
    assert_false(document_override(tree, "z..n=1", &f));
    assert_false(document_override(tree, "a.n=[1", &f));
    assert_false(document_override(tree, "a.n.m=1", &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "a.n: is not a map");
    assert_tree(tree, "{'a': {'n': 1}, 'b': {'n': [0.001, 2]}, 'c': {'d': 'x=y'}}");
    json_decref(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_take_their_yaml_types),
        cmocka_unit_test(a_byte_order_mark_and_line_endings_change_nothing),
        cmocka_unit_test(utf16_with_its_mark_changes_nothing),
        cmocka_unit_test(other_encodings_are_refused_with_a_place),
        cmocka_unit_test(json_that_libyaml_refuses_is_read_under_any_name),
        cmocka_unit_test(a_json_file_is_held_to_json),
        cmocka_unit_test(aliases_and_merge_keys_are_expanded),
        cmocka_unit_test(what_libyaml_lets_through_is_refused),
        cmocka_unit_test(a_file_with_nothing_in_it_is_refused),
        cmocka_unit_test(slips_of_typing_are_named),
        cmocka_unit_test(an_alias_bomb_is_refused),
        cmocka_unit_test(deep_nesting_is_refused_even_through_aliases),
        cmocka_unit_test(a_file_past_the_size_limit_is_refused),
        cmocka_unit_test(a_path_is_placed_at_its_key_or_element),
        cmocka_unit_test(an_override_changes_one_place_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
