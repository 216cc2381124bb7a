// OBJ files as people's tools write them, and how a scene keeps them.
#include "tests/scene/scenes.h"

#include <string.h>

#include "sim/space.h"

#define CORNERS "v 0 0 0\nv 2 0 0\nv 0 4 0\nv 0 0 6\n"
#define FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
#define WEDGE                                                                                      \
    "'mesh': 'data:,v 0 0 0%0Av 2 0 0%0Av 0 4 0%0Av 0 0 6%0Af 1 3 2%0Af 1 2 4%0Af 1 4 3%0Af 2 3 "  \
    "4'"

static mesh *decode_bytes(const char *bytes, size_t length) {
    fault f;
    mesh *m = mesh_decode(bytes, length, ALBUM_MAX_TRIANGLES, &f);
    if (!m)
        fail_msg("%s", f.message);
    return m;
}

static uint64_t digest_of(const char *bytes, size_t length) {
    mesh *m = decode_bytes(bytes, length);
    uint64_t digest = m->digest;
    mesh_release(m);
    return digest;
}

static void every_way_of_writing_it_gives_the_same_mesh(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "\xef\xbb\xbf" CORNERS FACES "\x1a",
        "v 0 0 0\r\nv 2 0 0\r\nv 0 4 0\r\nv 0 0 6\r\n\r\nf 1 3 2\r\nf 1 2 4\r\nf 1 4 3\r\nf 2 3 4",
        "v 0 0 0\rv 2 0 0\rv 0 4 0\rv 0 0 6\rf 1 3 2\rf 1 2 4\rf 1 4 3\rf 2 3 4\r",
        "# W\xfcrfel, in C:\\models\\\n" CORNERS "mtllib a b.mtl\no K\xf6rper\ng\ns off\nusemtl x\n"
        "l 1 2\np 1\nvt 0 0\nvn 0 0 1\n" FACES,
        "  v\t-0 0. .0 1\nv +2e0 0 0 1 0.5 0 # red\nv 0 0.4E+1 0#\nv 0 \\\r\n 0\\ \n6\n" FACES,
        CORNERS "f 1/1 3/2 2/3\nf 1//1 2//1 4//1\nf 1/1/1 4/2/1 3/3/1\nf 2/ 3/ \\\n4/\n",
        "v 0 0 0\nv 2 0 0\nv 0 4 0\nf -3 -1 -2\nv 0 0 6\nf -4 -3 -1\nf 1 -1 3\nf 2 3 4\n",
        FACES CORNERS,
        CORNERS "v 99 99 99\nf 1 1 5\n" FACES,
    };
    const char clean[] = CORNERS FACES;
    uint64_t expected = digest_of(clean, strlen(clean));
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_int_equal(digest_of(spellings[i], strlen(spellings[i])), expected);

    char wide[2 * sizeof clean] = "\xff\xfe";
    for (size_t i = 0; clean[i]; i++)
        wide[2 + 2 * i] = clean[i];
    assert_int_equal(digest_of(wide, sizeof wide), expected);
    assert_int_not_equal(digest_of(clean, strlen(clean) - strlen("f 2 3 4\n")), expected);
}

static vector corner_of(const mesh *m, uint32_t triangle, int corner) {
    const float *v = m->vertices[m->triangles[triangle][corner]];
    return (vector){v[0], v[1], v[2]};
}

// Starts the outline at each corner in turn, in a plane that slopes by 3 in 4.
static void assert_covers(const int (*outline)[2], int count, double area) {
    for (int first = 0; first < count; first++) {
        byte_buffer text = {0};
        for (int i = 0; i < count; i++)
            byte_buffer_print(&text, "v %d %d %d\n", 5 * outline[i][0], 4 * outline[i][1],
                              3 * outline[i][1]);
        byte_buffer_print(&text, "f");
        for (int i = 0; i < count; i++)
            byte_buffer_print(&text, " %d", 1 + (first + i) % count);
        mesh *m = decode_bytes(text.data, text.length);
        double covered = 0;
        for (uint32_t i = 0; i < m->triangle_count; i++) {
            vector a = corner_of(m, i, 0);
            vector normal = vector_cross(vector_minus(corner_of(m, i, 1), a),
                                         vector_minus(corner_of(m, i, 2), a));
            assert_true(normal.z > 0);
            covered += vector_length(normal) / 2;
        }
        assert_true(fabs(covered - 25 * area) < 1e-9);
        mesh_release(m);
        byte_buffer_clear(&text);
    }
}

static void a_concave_face_is_covered_exactly_once(void **state) {
    (void)state;
    static const int dart[][2] = {{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    static const int cup[][2] = {{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3},
                                 {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    static const int frame[][2] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                   {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    assert_covers(dart, COUNT_OF(dart), 4);
    assert_covers(cup, COUNT_OF(cup), 7);
    assert_covers(frame, COUNT_OF(frame), 8);
}

static void an_error_names_the_line_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "no faces"},
        {CORNERS, "no faces"},
        {CORNERS "f 1 2 2", "no faces with an area"},
        {"#\r\nv 1 2\r\n", "line 2 of the OBJ: a vertex needs x, y and z"},
        {"v 0,5 1 1", "write decimals with a point"},
        {"v 1 \\\n nan 1", "line 2 of the OBJ: \"nan\" is not a number"},
        {"v 1e39 0 0", "not a number within"},
        {CORNERS "f 0 1 2", "line 5 of the OBJ: \"0\" names vertex 0"},
        {CORNERS "f 1 2 5", "no vertex 5; the file has 4"},
        {"f -1 -2 -3\n" CORNERS, "no vertex -1; the file has 0 so far"},
        {CORNERS "f 1 2 -99999999999999999999", "there is no vertex"},
        {CORNERS "f 1 2 3.5", "\"3.5\" is not the number of a vertex"},
        {CORNERS "f 1 2", "at least 3 corners"},
        {"solid cube\n", "cannot start with \"solid\"; is this an OBJ file?"},
        {CORNERS FACES "cstype bspline", "export the model as polygons"},
    };
    fault f;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(mesh_decode(cases[i][0], strlen(cases[i][0]), 100, &f));
        assert_fault(&f, STATUS_INVALID_ARGUMENT, cases[i][1]);
    }
    assert_null(mesh_decode("glTF\2\0\0\0", 8, 100, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "it is not text");
    assert_null(mesh_decode(CORNERS FACES, strlen(CORNERS FACES), 3, &f));
    assert_fault(&f, STATUS_TOO_LARGE, "at most 500000 triangles");
}

static void a_mesh_is_scaled_placed_and_decoded_once(void **state) {
    (void)state;
    scene *s = create_liquid(3, "{}");
    assert_edits(scene_put, s, "a", "{'type': 'body', 'density': 1, 'scale': 0.125, " WEDGE "}");
    shape first = scene_find(s, "a")->shape;
    assert_true(first.type == SHAPE_MESH && first.mesh->triangle_count == 4);
    assert_true(first.half_size[2] == 0.375 && first.center[1] == 0.25 &&
                first.position[0] == 0.125);

    assert_true(scene_move(s, &(move_args){"a", .has_to = true, .to = {1, 1, 1}}, &(fault){0}));
    assert_edits(scene_set_object, s, "a", "{'scale': 0.25}");
    const shape *now = &scene_find(s, "a")->shape;
    assert_true(now->mesh == first.mesh && now->digest != first.digest);
    assert_true(now->half_size[2] == 0.75 && now->position[2] == 1);

    assert_edits(scene_set_object, s, "a", "{'point': [1, 1, 1]}");
    assert_int_equal(s->album.count, 0);
    scene_destroy(s);
}

static void a_mesh_that_cannot_be_used_changes_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'mesh': 'duck.obj'}", "only the command line reads files"},
        {"{'mesh': 'data:model/obj;base64,!'}", "\"data:model/obj;base64,\" and then valid"},
        {"{'mesh': 'data:,v 1'}", "objects.a.mesh: line 1 of the OBJ"},
        {"{" WEDGE ", 'scale': 1e6}", "lower its \"scale\""},
        {"{" WEDGE ", 'scale': 1e-9}", "raise its \"scale\""},
        {"{" WEDGE ", 'motion': {'spin': 1000}}", "objects.a.motion: it would move at"},
        {"{'scale': 2}", "only a \"mesh\" has one"},
    };
    scene *s = create_liquid(3, "{'objects': {'a': {'type': 'obstacle', 'point': [1, 1, 1]}}}");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_edit_refused(scene_set_object, s, "a", cases[i][0], STATUS_INVALID_ARGUMENT,
                            cases[i][1]);
    scene_destroy(s);
    assert_objects_refused("'a': {'type': 'obstacle', " WEDGE "}", "is a shape of 3D worlds");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_it_gives_the_same_mesh),
        cmocka_unit_test(a_concave_face_is_covered_exactly_once),
        cmocka_unit_test(an_error_names_the_line_and_the_cause),
        cmocka_unit_test(a_mesh_is_scaled_placed_and_decoded_once),
        cmocka_unit_test(a_mesh_that_cannot_be_used_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
