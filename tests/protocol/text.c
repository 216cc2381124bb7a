#include "tests/protocol/trees.h"

#include <math.h>
#include <string.h>

#include "protocol/text.h"

static void numbers_read_well(void **state) {
    (void)state;
    assert_string_equal(text_number(0.1).text, "0.1");
    assert_string_equal(text_number(60).text, "60");
    assert_string_equal(text_number(-2.5e-7).text, "-2.5e-07");
    assert_string_equal(text_number(0.1 + 0.2).text, "0.30000000000000004");
}

static void any_number_reads_back_exactly(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = (uint64_t)next_random(&seed) << 32;
        bits |= next_random(&seed);
        double number;
        memcpy(&number, &bits, sizeof number);
        double read = 0;
        if (isfinite(number))
            assert_true(text_to_number(text_number(number).text, &read) && read == number);
    }
}

static void only_a_whole_finite_decimal_is_a_number(void **state) {
    (void)state;
    const char *const others[] = {"", "2x", " 2", "0x10", "nan", "inf", "1e999", "1e", "-", "1,5"};
    double number;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(text_to_number(others[i], &number));
    assert_true(text_to_number("+.5E1", &number) && number == 5);
}

static void overlong_and_surrogate_forms_are_not_utf8(void **state) {
    (void)state;
    const char *const bad[] = {
        "\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\xff"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(text_valid_length(bad[i], strlen(bad[i])), 0);
    assert_int_equal(text_valid_length("aé€🌊", 10), 10);
}

static void quoted_text_cannot_break_a_log_line(void **state) {
    (void)state;
    assert_string_equal(text_quote("a\n\x1b[2J\"é\xff\xc2\xa0").text,
                        "\"a\\u000a\\u001b[2J\\\"é\\xff\\u00a0\"");
    char text[500] = "";
    memset(text, '\n', sizeof text - 1);
    assert_non_null(strstr(text_quote(text).text, "\\u000a...\""));
}

static void a_message_that_is_cut_short_stays_utf8(void **state) {
    (void)state;
    byte_buffer text = {0};
    for (int i = 0; i < 300; i++)
        byte_buffer_print(&text, "€");
    fault f;
    fail(&f, STATUS_INTERNAL, "%s", text.data);
    assert_int_equal(text_valid_length(f.message, strlen(f.message)), sizeof f.message - 1);
    byte_buffer_clear(&text);
}

static const char *nearest(const char *typed) {
    const char *const words[] = {"center", "velocity", "velocity_decay", "dye", "at"};
    suggestion near = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        suggestion_offer(&near, words[i]);
    return near.best ? near.best : "";
}

static void only_a_near_miss_gets_a_suggestion(void **state) {
    (void)state;
    assert_string_equal(nearest("centre"), "center");
    assert_string_equal(nearest("VELOCITY"), "velocity");
    assert_string_equal(nearest("velocityDecay"), "velocity_decay");
    assert_string_equal(nearest("vel"), "velocity");
    assert_string_equal(nearest("die"), "dye");
    assert_string_equal(nearest("x"), "");
    assert_string_equal(nearest("gravity"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_well),
        cmocka_unit_test(any_number_reads_back_exactly),
        cmocka_unit_test(only_a_whole_finite_decimal_is_a_number),
        cmocka_unit_test(overlong_and_surrogate_forms_are_not_utf8),
        cmocka_unit_test(quoted_text_cannot_break_a_log_line),
        cmocka_unit_test(a_message_that_is_cut_short_stays_utf8),
        cmocka_unit_test(only_a_near_miss_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
