// Yusuke Kawasaki's msgpack-test-suite: 85 values in 233 encodings.

#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"
#include "tests/test.h"

static json_t *read_hex(const char *hex, size_t left_off, fault *f) {
    size_t size = (strlen(hex) + 1) / 3 - left_off;
    uint8_t *bytes = allocate(size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul(&hex[3 * i], NULL, 16);
    json_t *read = wire_read(WIRE_MSGPACK, bytes, size, f);
    free(bytes);
    return read;
}

static void check_value(const char *type, const json_t *expected, const json_t *read) {
    assert_non_null(read);
    if (strcmp(type, "bignum") == 0)
        assert_true(json_number_value(read) == strtod(json_string_value(expected), NULL));
    else if (json_is_number(expected))
        assert_true(json_is_number(read) && json_number_value(read) == json_number_value(expected));
    else
        assert_true(json_equal(read, expected));
}

static void check_encoding(json_t *example, const char *hex) {
    fault f = {0};
    assert_null(read_hex(hex, 1, &f));
    json_t *read = read_hex(hex, 0, &f);
    const char *type = json_object_iter_key(json_object_iter(example));
    bool is_past_63_bits = strncmp(hex, "cf-", 3) == 0 && hex[3] >= '8';
    if (is_past_63_bits || strcmp(type, "binary") == 0 || strcmp(type, "timestamp") == 0 ||
        strcmp(type, "ext") == 0) {
        assert_null(read);
        assert_int_equal(f.status, STATUS_INVALID_ARGUMENT);
    } else {
        check_value(type, json_object_get(example, type), read);
    }
    json_decref(read);
}

static void what_json_can_hold_is_read_and_the_rest_is_refused(void **state) {
    (void)state;
    json_t *suite =
        json_load_file("tests/protocol/msgpack-test-suite/msgpack-test-suite.json", 0, NULL);
    int count = 0;
    const char *group;
    json_t *examples;
    json_object_foreach(suite, group, examples) {
        for (size_t i = 0; i < json_array_size(examples); i++) {
            json_t *example = json_array_get(examples, i);
            const json_t *encodings = json_object_get(example, "msgpack");
            for (size_t j = 0; j < json_array_size(encodings); j++, count++)
                check_encoding(example, json_string_value(json_array_get(encodings, j)));
        }
    }
    assert_int_equal(count, 233);
    json_decref(suite);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_json_can_hold_is_read_and_the_rest_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
