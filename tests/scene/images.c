// How a scene keeps its images.
#include "tests/scene/scenes.h"

#include <stdio.h>

#include "tests/scene/pngs.h"

typedef struct json_text {
    char text[512];
} json_text;

static json_text around_image(const char *before, const char *drawing, const char *after) {
    json_t *url = png_url(drawing);
    json_text made;
    snprintf(made.text, sizeof made.text, "%s'image': '%s'%s", before, json_string_value(url),
             after);
    json_decref(url);
    return made;
}

static json_text mask(const char *drawing) {
    return around_image("{'type': 'obstacle', ", drawing, "}");
}

static void an_image_spans_the_world_and_is_decoded_once(void **state) {
    (void)state;
    scene *first = create("{}", false);
    assert_edits(scene_put, first, "a", mask("#.").text);
    const shape *drawn = &scene_find(first, "a")->shape;
    assert_true(drawn->type == SHAPE_IMAGE && drawn->position[0] == 1 &&
                drawn->half_size[1] == 0.5);

    scene *s = scene_copy(first);
    assert_true(scene_move(s, &(move_args){"a", .has_to = true}, &(fault){0}));
    assert_edits(scene_set_object, s, "a", "{'invert': true}");
    assert_edits(scene_put, s, "b", mask("#.").text);
    assert_ptr_equal(scene_find(s, "a")->shape.picture, drawn->picture);
    assert_ptr_equal(scene_find(s, "b")->shape.picture, drawn->picture);
    assert_int_not_equal(scene_find(s, "a")->shape.digest, drawn->digest);
    assert_int_equal(scene_find(s, "b")->shape.digest, drawn->digest);
    scene_destroy(first);

    assert_edits(scene_set_object, s, "a", "{" DISC "}");
    assert_int_equal(s->album.count, 1);
    assert_true(scene_remove(s, "b", &(fault){0}));
    assert_int_equal(s->album.count, 0);
    scene_destroy(s);
}

static void an_image_that_a_trigger_will_put_is_decoded_beforehand(void **state) {
    (void)state;
    scene *s = create("{'objects': {'p': {'type': 'probe', 'input': 0}}}", false);
    json_text rule =
        around_image("{'type': 'trigger', 'probe': 'p', 'above': 1, 'then': [{'op': 'put', "
                     "'name': 'a', 'object': {'type': 'fill', ",
                     "#.", "}}]}");
    assert_edits(scene_put, s, "t", rule.text);
    assert_int_equal(s->album.count, 1);
    const picture *ready = s->album.entries[0].content;
    assert_edits(scene_put, s, "a", mask("#.").text);
    assert_ptr_equal(scene_find(s, "a")->shape.picture, ready);
    scene_destroy(s);
}

static void a_full_scene_may_replace_an_image_but_not_add_one(void **state) {
    (void)state;
    scene *s = create("{}", false);
    char drawing[ALBUM_MAX_PICTURES + 1] = "";
    for (int i = 0; i < ALBUM_MAX_PICTURES; i++) {
        drawing[i] = '#';
        assert_edits(scene_put, s, (char[]){'a' + i, '\0'}, mask(drawing).text);
    }
    assert_edit_refused(scene_put, s, "z", mask("#").text, STATUS_INVALID_ARGUMENT,
                        "at most 16 images");
    assert_edits(scene_put, s, "a", mask(".").text);
    scene_destroy(s);
}

static void a_bad_url_changes_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'image': 'data:image/png,abc'}", "objects.a.image: a data: URL must be"},
        {"{'image': 'data:image/png;base64,!!!!'}", "valid, padded base64"},
        {"{'image': 'data:image/png;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=='}",
         "not a PNG"},
        {"{'image': 'README.md'}", "only the command line reads files"},
    };
    scene *s = create("{}", false);
    assert_edits(scene_put, s, "a", mask("#.").text);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_edit_refused(scene_set_object, s, "a", cases[i][0], STATUS_INVALID_ARGUMENT,
                            cases[i][1]);
    scene_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_spans_the_world_and_is_decoded_once),
        cmocka_unit_test(an_image_that_a_trigger_will_put_is_decoded_beforehand),
        cmocka_unit_test(a_full_scene_may_replace_an_image_but_not_add_one),
        cmocka_unit_test(a_bad_url_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
