// Pipe worlds whose flow is painted.

#include "sim/scene/asset.h"
#include "tests/scene/pngs.h"
#include "tests/sim/worlds.h"

#define SPRING "objects: {in: {type: inlet, dye: [1, 0, 0], box: {min: [0, 0], max: [0.125, 1]}}}"

typedef uint8_t pixel[3];

static json_t *map_of(const pixel *row, size_t count) {
    struct spng_ihdr header = {(uint32_t)count, 1, 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    byte_buffer png = png_of_rows(header, row, count * sizeof *row);
    json_t *url = asset_url(&image_asset, png.data, png.length);
    byte_buffer_clear(&png);
    return url;
}

// The flow map is one row of pixels.
static world make_river(device *d, const pixel *row, size_t count, const char *more) {
    json_t *url = map_of(row, count);
    world w = world_make(d, "{kind: pipes, size: [2, 1], cells: [128, 64], flow_map: '%s', %s}",
                         json_string_value(url), more);
    json_decref(url);
    return w;
}

static void check_flow(device *d, const pixel colour, const char *more, double x, double y) {
    world w = make_river(d, (const pixel *)colour, 1, more);
    world_step(w, 1);
    assert_near(world_sample(w, MEASURE_VELOCITY_X, 1, 0.5), x, 1e-4);
    assert_near(world_sample(w, MEASURE_VELOCITY_Y, 1, 0.5), y, 1e-4);
    world_end(w);
}

static void both_127_and_128_are_at_rest(void **state) {
    const pixel row[] = {{127, 128}, {128, 127}, {127, 127}, {128, 128}};
    world w = make_river(*state, row, COUNT_OF(row), "params: {speed: 100}");
    world_step(w, 1);
    assert_near(world_stat(w, "top_speed"), 0, 0);
    world_end(w);
}

static void red_and_green_are_the_flow_without_gamma(void **state) {
    check_flow(*state, (pixel){255, 0, 0}, "params: {speed: 2}", 2, -2);
    check_flow(*state, (pixel){192, 95, 7}, "", 64 / 127.0, -32 / 127.0);
    check_flow(*state, (pixel){129, 126, 0}, "", 1 / 127.0, -1 / 127.0);
}

static void green_may_be_flipped_and_blue_may_scale_the_speed(void **state) {
    check_flow(*state, (pixel){255, 255, 51}, "flip_green: true", 1, -1);
    check_flow(*state, (pixel){255, 0, 51}, "blue_speed: true", 0.2, -0.2);
    check_flow(*state, (pixel){255, 0, 0}, "blue_speed: true", 0, 0);
}

static void the_pixels_of_a_small_map_do_not_show(void **state) {
    const pixel row[] = {{128, 128}, {255, 128}};
    world w = make_river(*state, row, COUNT_OF(row), "");
    world_step(w, 1);
    raster flow = world_field(w, "velocity");
    for (int x = 34; x < 94; x++)
        assert_near(raster_at(flow, x, 32, 0), (x + 0.5 - 32) / 64, 1e-4);
    free(flow.values);
    world_end(w);
}

// Stripes would come of a tick that moves dye by several cells and then fades it.
static void dye_fades_along_the_flow_without_stripes(void **state) {
    const pixel east[] = {{255, 128}};
    const char *speeds[] = {"params: {speed: 0.7, dye_decay: 0.7}, " SPRING,
                            "params: {speed: 6, dye_decay: 6}, " SPRING};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        world w = make_river(*state, east, 1, speeds[i]);
        world_step(w, i ? 30 : 200);
        raster dye = world_field(w, "dye");
        for (int x = 16; x < 100; x++)
            assert_near(64 * logf(raster_at(dye, x, 32, 0) / raster_at(dye, x + 1, 32, 0)), 1,
                        0.25);
        free(dye.values);
        world_end(w);
    }
}

static void nothing_bleeds_out_of_the_mask_or_into_a_pipe_alongside(void **state) {
    json_t *mask = png_url("####/####/####/..../####/####/####/####");
    json_t *source = png_url("..../..../..../..../..../..../..../#...");
    json_t *flow = map_of((const pixel[]){{200, 255}}, 1);
    world w =
        world_make(*state,
                   "{kind: pipes, size: [4, 1], cells: [32, 8], mask: '%s', source_map: '%s', "
                   "flow_map: '%s', params: {speed: 20, dye_diffusion: 0.5}}",
                   json_string_value(mask), json_string_value(source), json_string_value(flow));
    world_step(w, 60);
    raster dye = world_field(w, "dye");
    assert_near(raster_at(dye, 10, 3, 0), 1, 0.05);
    for (size_t i = dye.count / 2; i < dye.count; i++)
        assert_near(dye.values[i], 0, 0);
    free(dye.values);
    json_decref(flow);
    json_decref(source);
    json_decref(mask);
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_127_and_128_are_at_rest),
        cmocka_unit_test(red_and_green_are_the_flow_without_gamma),
        cmocka_unit_test(green_may_be_flipped_and_blue_may_scale_the_speed),
        cmocka_unit_test(the_pixels_of_a_small_map_do_not_show),
        cmocka_unit_test(dye_fades_along_the_flow_without_stripes),
        cmocka_unit_test(nothing_bleeds_out_of_the_mask_or_into_a_pipe_alongside),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
