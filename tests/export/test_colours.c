#include "tests/test.h"

#include <math.h>

#include "server/export/colours.h"

static const field signed_field = {.channels = 1, .look = LOOK_SIGNED, .finest_step = 0.25F};
static const field vector_field = {.channels = 2, .look = LOOK_VECTOR, .finest_step = 0.25F};
static const field share_field = {.channels = 1, .look = LOOK_SHARE};

typedef struct pixel {
    uint8_t rgb[3];
} pixel;

static pixel paint(const field *which, float x, float y) {
    pixel painted;
    colours_paint(which, (colour_range){.high = 2}, (float[]){x, y}, painted.rgb);
    return painted;
}

// Oklab's, by the transform opposite to the one that paints.
static double lightness(pixel p) {
    double c[3];
    for (int i = 0; i < 3; i++) {
        double coded = p.rgb[i] / 255.0;
        c[i] = coded <= 0.04045 ? coded / 12.92 : pow((coded + 0.055) / 1.055, 2.4);
    }
    return 0.2104542553 * cbrt(0.4122214708 * c[0] + 0.5363325363 * c[1] + 0.0514459929 * c[2]) +
           0.7936177850 * cbrt(0.2119034982 * c[0] + 0.6806995451 * c[1] + 0.1073969566 * c[2]) -
           0.0040720468 * cbrt(0.0883024619 * c[0] + 0.2817188376 * c[1] + 0.6299787005 * c[2]);
}

static void both_signs_darken_evenly_from_zero(void **fixture) {
    (void)fixture;
    for (int step = 1; step <= 10; step++) {
        pixel above = paint(&signed_field, 0.2F * (float)step, 0);
        pixel below = paint(&signed_field, -0.2F * (float)step, 0);
        assert_true(above.rgb[0] > above.rgb[2] && below.rgb[2] > below.rgb[0]);
        assert_true(fabs(lightness(above) - (0.97 - 0.052 * step)) < 0.003);
        assert_true(fabs(lightness(below) - (0.97 - 0.052 * step)) < 0.003);
    }
    pixel zero = paint(&signed_field, 0, 0);
    assert_true(zero.rgb[0] == zero.rgb[1] && zero.rgb[1] == zero.rgb[2]);
}

static void a_vector_is_as_light_in_every_direction(void **fixture) {
    (void)fixture;
    for (int step = 0; step < 64; step++) {
        float angle = (float)step / 10;
        assert_true(fabs(lightness(paint(&vector_field, 2 * cosf(angle), 2 * sinf(angle))) - 0.75) <
                    0.003);
    }
    assert_memory_equal(paint(&vector_field, 0, 0).rgb, "\0\0\0", 3);
}

static void a_share_is_its_own_grey(void **fixture) {
    (void)fixture;
    assert_memory_equal(paint(&share_field, 0.2F, 0).rgb, "\x33\x33\x33", 3);
    assert_memory_equal(paint(&share_field, 7, 0).rgb, "\xff\xff\xff", 3);
    assert_memory_equal(paint(&share_field, NAN, 0).rgb, "\0\0\0", 3);
}

static void the_range_is_that_of_the_finite_values_above_noise(void **fixture) {
    (void)fixture;
    field_values read = {
        .field = signed_field,
        .layout.count = 6,
        .values = (float[]){0, 0.1F, 3, -4, NAN, INFINITY},
    };
    assert_true(colours_find_range(&read).low == -4 && colours_find_range(&read).high == 4);
    read.field = vector_field;
    assert_true(colours_find_range(&read).low == 0 && colours_find_range(&read).high == 5);
    read.layout.count = 2;
    assert_true(colours_find_range(&read).high == 0.25F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_signs_darken_evenly_from_zero),
        cmocka_unit_test(a_vector_is_as_light_in_every_direction),
        cmocka_unit_test(a_share_is_its_own_grey),
        cmocka_unit_test(the_range_is_that_of_the_finite_values_above_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
