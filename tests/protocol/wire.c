#include "tests/protocol/trees.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

// Reads pairs of hexadecimal digits, skipping spaces.
static byte_buffer from_hex(const char *hex) {
    byte_buffer bytes = {0};
    for (; *hex; hex += *hex == ' ' ? 1 : 2) {
        if (*hex != ' ')
            *(uint8_t *)byte_buffer_extend(&bytes, 1) =
                (uint8_t)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    }
    return bytes;
}

// The copy has no spare byte after it, so that the sanitiser sees any read past the end.
static json_t *read_exact(wire_format format, const char *bytes, size_t length, fault *f) {
    char *copy = memcpy(allocate(length, 1), bytes, length);
    json_t *tree = wire_read(format, copy, length, f);
    json_decref(wire_read_id(format, copy, length));
    free(copy);
    return tree;
}

static void assert_msgpack_refused(const char *hex, status expected, const char *message) {
    byte_buffer bytes = from_hex(hex);
    fault f;
    assert_null(read_exact(WIRE_MSGPACK, bytes.data, bytes.length, &f));
    assert_fault(&f, expected, message);
    byte_buffer_clear(&bytes);
}

static void assert_json_refused(const char *text, const char *message) {
    fault f;
    assert_null(read_exact(WIRE_JSON, text, strlen(text), &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, message);
}

static void every_form_of_msgpack_is_read(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"c0", "null"},
        {"c2", "false"},
        {"c3", "true"},
        {"7f", "127"},
        {"e0", "-32"},
        {"cc ff", "255"},
        {"cd ff00", "65280"},
        {"ce ff000000", "4278190080"},
        {"cf 0000010000000000", "1099511627776"},
        {"d0 80", "-128"},
        {"d0 05", "5"},
        {"d1 ff00", "-256"},
        {"d2 ffff0000", "-65536"},
        {"d3 fffffffffffffffe", "-2"},
        {"ca 3fc00000", "1.5"},
        {"cb bfb999999999999a", "-0.1"},
        {"a0", "''"},
        {"a2 c3a9", "'é'"},
        {"d9 01 61", "'a'"},
        {"da 0001 61", "'a'"},
        {"db 00000001 61", "'a'"},
        {"92 01 90", "[1, []]"},
        {"dc 0001 01", "[1]"},
        {"dd 00000001 01", "[1]"},
        {"81 a161 80", "{'a': {}}"},
        {"de 0001 a161 01", "{'a': 1}"},
        {"df 00000001 a161 01", "{'a': 1}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        byte_buffer bytes = from_hex(cases[i][0]);
        fault f;
        json_t *tree = read_exact(WIRE_MSGPACK, bytes.data, bytes.length, &f);
        assert_tree(tree, cases[i][1]);
        for (size_t length = 0; length < bytes.length; length++)
            assert_null(read_exact(WIRE_MSGPACK, bytes.data, length, &f));
        json_decref(tree);
        byte_buffer_clear(&bytes);
    }
}

static void msgpack_that_json_could_not_say_is_refused(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"81 a26174 92 00 ca7fc00000", "at[1]: must be a finite number, not NaN"},
        {"cb fff0000000000000", "not infinity"},
        {"cf 8000000000000000", "below 2^63"},
        {"a2 c328", "must be UTF-8"},
        {"81 a1ff 01", "must be UTF-8"},
        {"a3 610062", "NUL"},
        {"81 a26100 01", "NUL"},
        {"82 a161 01 a161 02", "a: duplicate key"},
        {"81 01 01", "keys must be text"},
        {"c4 01 00", "binary and extension"},
        {"d6 ff 00000000", "binary and extension"},
        {"c1", "0xc1"},
        {"01 02", "bytes follow"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_msgpack_refused(cases[i][0], STATUS_INVALID_ARGUMENT, cases[i][1]);
}

static void a_claimed_count_is_not_believed(void **state) {
    (void)state;
    const char *const claims[] = {"dd ffffffff",
                                  "dd 15000000",
                                  "df 7fffffff",
                                  "db ffffffff",
                                  "c6 ffffffff",
                                  "c9 ffffffff 01",
                                  "dd15000000 dd15000000 01"};
    for (size_t i = 0; i < COUNT_OF(claims); i++)
        assert_msgpack_refused(claims[i], STATUS_INVALID_ARGUMENT, "cut short");
}

// Returns whether a tree survives being written and read.
static bool passes(wire_format format, const json_t *tree, fault *f) {
    byte_buffer bytes = {0};
    wire_write(format, tree, &bytes);
    json_t *read = read_exact(format, bytes.data, bytes.length, f);
    bool is_same = json_equal(read, tree);
    json_decref(read);
    byte_buffer_clear(&bytes);
    return is_same;
}

static void nesting_stops_just_past_its_limit(void **state) {
    (void)state;
    for (wire_format format = WIRE_MSGPACK; format <= WIRE_JSON; format++) {
        json_t *tree = json_integer(1);
        for (int i = 0; i < TREE_MAX_DEPTH; i++)
            tree = i % 2 ? json_pack("[o]", tree) : json_pack("{so}", "[[", tree);
        fault f;
        assert_true(passes(format, tree, &f));
        tree = json_pack("[o]", tree);
        assert_false(passes(format, tree, &f));
        assert_fault(&f, STATUS_TOO_LARGE, "nested more than 32 deep");
        json_decref(tree);
    }
}

static void values_stop_just_past_their_limit(void **state) {
    (void)state;
    for (wire_format format = WIRE_MSGPACK; format <= WIRE_JSON; format++) {
        json_t *tree = tree_of("[{'a': 1}]");
        for (int count = 3; count < TREE_MAX_VALUES; count++)
            json_array_append_new(tree, json_null());
        fault f;
        assert_true(passes(format, tree, &f));
        json_array_append_new(tree, json_null());
        assert_false(passes(format, tree, &f));
        assert_fault(&f, STATUS_TOO_LARGE, "more than 250000 values");
        json_decref(tree);
    }
}

static void bad_json_is_refused_with_its_cause(void **state) {
    (void)state;
    assert_json_refused("", "empty");
    assert_json_refused("{\"at\": [NaN, 0]}", "numbers must be finite (line 1, column 9)");
    assert_json_refused("[-Infinity]", "numbers must be finite");
    assert_json_refused("[1e999]", "overflow");
    assert_json_refused("{\"a\": 1, \"a\": 2}", "duplicate");
    assert_json_refused("{\"a\": 0,5}", "not a comma");
    assert_json_refused("[1,\n]", "remove the comma before it");
    assert_json_refused("{} {}", "end of file expected");
    assert_json_refused("[\"a\\u0000\"]", "NUL");
    assert_json_refused("[\"\xff\"]", "0xff");
    assert_json_refused("[\"a\\", "bad JSON");
    fault f;
    assert_null(read_exact(WIRE_JSON, "[1\0]", 4, &f));
}

static void assert_id(wire_format format, const char *bytes, size_t length, const char *expected) {
    fault f;
    assert_null(wire_read(format, bytes, length, &f));
    json_t *id = wire_read_id(format, bytes, length);
    assert_tree(id ? id : json_null(), expected);
    json_decref(id);
}

static void the_id_of_a_refused_message_is_still_found(void **state) {
    (void)state;
    const char *const texts[][2] = {
        {"{\"a\": {\"id\": 1}, \"b\": \"id\", \"at\": [NaN], \"id\": 7}", "7"},
        {"{\"id\": \"x\", \"at\": ", "'x'"},
        {"{\"id\": true, \"at\": NaN}", "null"},
        {"[{\"id\": 1, \"at\": NaN}]", "1"},
        {"[{\"op\": \"pause\"}, {\"id\": 2, \"at\": NaN}]", "null"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_id(WIRE_JSON, texts[i][0], strlen(texts[i][0]), texts[i][1]);

    byte_buffer bytes = from_hex("83 a161 81a2696401 a26174 91ca7fc00000 a26964 07");
    assert_id(WIRE_MSGPACK, bytes.data, bytes.length, "7");
    byte_buffer_clear(&bytes);

    bytes = from_hex("92 81a2696401 82 a26174 ca7fc00000 a26964 02");
    assert_id(WIRE_MSGPACK, bytes.data, bytes.length, "1");
    byte_buffer_clear(&bytes);
}

static void json_is_written_short_and_escaped(void **state) {
    (void)state;
    json_t *tree = json_pack("{s[fffIbn]ss}", "a", 0.1, 2.0, -0.0, (json_int_t)INT64_MIN, true,
                             "k\"", "é\n\\");
    byte_buffer text = {0};
    wire_write(WIRE_JSON, tree, &text);
    assert_string_equal(text.data, "{\"a\":[0.1,2,0,-9223372036854775808,true,null],"
                                   "\"k\\\"\":\"é\\u000a\\\\\"}");
    byte_buffer_clear(&text);
    json_decref(tree);
}

static void a_frame_follows_its_headroom_and_ends_in_binary(void **state) {
    (void)state;
    json_t *header = tree_of("{'tick': 300}");
    byte_buffer frame = {0};
    byte_buffer_extend(&frame, 4);
    wire_write_frame(header, "\x01\x00\xff", 3, &frame);
    byte_buffer expected = from_hex("00000000 82 a47469636b cd012c a464617461 c403 0100ff");
    assert_int_equal(frame.length, expected.length);
    assert_memory_equal(frame.data, expected.data, expected.length);
    byte_buffer_clear(&expected);
    byte_buffer_clear(&frame);
    json_decref(header);
}

static void a_corrupt_message_is_read_or_refused_cleanly(void **state) {
    (void)state;
    json_t *message = tree_of("{'op': 'put', 'id': 70000, 'name': 'é🌊', 'object': {'a': [0.5, "
                              "-200, true, null, {'b': ''}]}}");
    uint64_t seed = 2;
    int read_count = 0;
    for (int i = 0; i < 6000; i++) {
        wire_format format = i % 2 ? WIRE_JSON : WIRE_MSGPACK;
        byte_buffer bytes = {0};
        wire_write(format, message, &bytes);
        corrupt(&bytes, &seed);
        fault f;
        json_t *tree = read_exact(format, bytes.data, bytes.length, &f);
        if (tree)
            assert_true(passes(WIRE_MSGPACK, tree, &f));
        else
            assert_int_equal(text_valid_length(f.message, strlen(f.message)), strlen(f.message));
        read_count += tree != NULL;
        json_decref(tree);
        byte_buffer_clear(&bytes);
    }
    assert_in_range(read_count, 100, 5000);
    json_decref(message);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_msgpack_is_read),
        cmocka_unit_test(msgpack_that_json_could_not_say_is_refused),
        cmocka_unit_test(a_claimed_count_is_not_believed),
        cmocka_unit_test(nesting_stops_just_past_its_limit),
        cmocka_unit_test(values_stop_just_past_their_limit),
        cmocka_unit_test(bad_json_is_refused_with_its_cause),
        cmocka_unit_test(the_id_of_a_refused_message_is_still_found),
        cmocka_unit_test(json_is_written_short_and_escaped),
        cmocka_unit_test(a_frame_follows_its_headroom_and_ends_in_binary),
        cmocka_unit_test(a_corrupt_message_is_read_or_refused_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
