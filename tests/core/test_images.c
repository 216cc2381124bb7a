// Images in commands. The linker puts a counter before the decoder.

#include "tests/core/rig.h"

#include "server/core/intake.h"
#include "tests/scene/pngs.h"

#define OPEN_SCENE SMALL_SCENE ", play: {images: true, types: [obstacle, fill]}}"

static int decode_count;

__typeof__(picture_decode) __real_picture_decode, __wrap_picture_decode;

picture *__wrap_picture_decode(const void *png, size_t length, size_t pixel_room, fault *f) {
    decode_count++;
    return __real_picture_decode(png, length, pixel_room, f);
}

static rig *start(void **fixture, const char *text) {
    decode_count = 0;
    rig_create(*fixture, text);
    return *fixture;
}

static json_t *put_image(rig *r, const char *type, const char *drawing) {
    return rig_parse(r, "{op: put, id: 1, name: a, object: {type: %s, image: '%s'}}", type,
                     json_string_value(rig_keep(r, png_url(drawing))));
}

static json_t *send_request(rig *r, const caller *who, const json_t *request) {
    ticket t;
    rig_post(r, who, request, &t);
    rig_settle(r);
    return rig_keep(r, t.body);
}

static void the_pool_decodes_while_only_that_peer_s_commands_wait(void **fixture) {
    rig *r = start(fixture, OPEN_SCENE);
    client *sender_client = rig_join(r, &ann, NULL);
    client *other = rig_join(r, &bob, NULL);
    peer_receive(sender_client->peer, put_image(r, "obstacle", "#."));
    peer_receive(sender_client->peer, rig_parse(r, "{op: move, id: 2, name: a, to: [0, 0]}"));
    peer_receive(sender_client->peer, put_image(r, "fill", ".#"));
    peer_receive(other->peer, rig_parse(r, "{id: 3, " DAB "}"));
    assert_int_equal(decode_count, 0);
    assert_holds(r, client_read(sender_client, "reply"), "[]");
    assert_holds(r, client_read(other, "reply"), "[{id: 3, ok: true}]");

    rig_settle(r);
    assert_holds(r, client_read(sender_client, "reply"),
                 "[{id: 1, ok: true}, {id: 2, ok: true}, {id: 1, ok: true}]");
    assert_int_equal(r->pool_task_count, 2);
    assert_int_equal(decode_count, 2);
}

static void a_change_carries_an_image_only_when_it_is_new(void **fixture) {
    rig *r = start(fixture, OPEN_SCENE);
    client *c = rig_join(r, &viewer, NULL);
    assert_ok(r, send_request(r, &ann, put_image(r, "obstacle", "#.")));
    assert_ok(r, rig_send(r, &ann, "{op: move, name: a, to: [0, 0]}"));
    json_t *changes = client_read(c, "change");
    assert_true(at(changes, "0.object.image") && !at(changes, "0.keeps_image"));
    assert_holds(r, at(changes, "1"), "{keeps_image: true, object: {position: [0, 0]}}");
    assert_null(at(changes, "1.object.image"));
    assert_non_null(at(rig_describe(r, "w"), "scene.objects.a.image"));
    assert_int_equal(decode_count, 1);
}

static const char *hash_with_mask(rig *r, const char *drawing) {
    assert_ok(r, rig_send(r, &admin, "{op: reset}"));
    assert_ok(r, send_request(r, &admin, put_image(r, "obstacle", drawing)));
    rig_step(r, 1);
    return rig_hash(r);
}

static void the_hash_follows_a_mask_and_not_its_file(void **fixture) {
    rig *r = start(fixture, OPEN_SCENE);
    const char *hash = hash_with_mask(r, "#./..");
    assert_string_equal(hash_with_mask(r, "##../##../..../...."), hash);
    assert_string_not_equal(hash_with_mask(r, "../#."), hash);
}

static void an_image_that_may_not_be_uploaded_is_not_decoded(void **fixture) {
    rig *r = start(fixture, SMALL_SCENE "}");
    json_t *request = put_image(r, "obstacle", "#.");
    assert_refused(r, send_request(r, &ann, request), "permission_denied", "play.images");
    assert_refused(r, send_request(r, &viewer, request), "permission_denied", "role");
    assert_int_equal(decode_count, 0);
    assert_ok(r, send_request(r, &admin, request));
}

static void a_token_of_one_colour_cannot_fill_with_a_picture_s(void **fixture) {
    rig *r = start(fixture, OPEN_SCENE);
    caller red = ann;
    red.has_dye = true;
    red.dye[0] = 1;
    assert_refused(r, send_request(r, &red, put_image(r, "fill", "#.")), "permission_denied",
                   "one colour");
}

static void a_bad_image_fails_its_whole_array(void **fixture) {
    rig *r = start(fixture, OPEN_SCENE);
    json_t *answer = rig_send(r, &ann,
                              "[{" DAB "}, {op: put, name: a, object: {type: obstacle, "
                              "image: 'data:image/png;base64,AAAA'}}]");
    assert_holds(r, answer, "{index: 1, error: {code: invalid_argument, path: object.image}}");
    assert_int_equal(rig_world(r)->journal.count, 0);
    assert_int_equal(decode_count, 1);
}

static void what_waits_behind_an_image_is_bounded_and_outlives_its_peer(void **fixture) {
    rig *r = start(fixture, OPEN_SCENE);
    client *c = rig_join(r, &ann, NULL);
    peer_receive(c->peer, put_image(r, "obstacle", "#."));
    for (int i = 0; i < INTAKE_MAX_WAITING; i++)
        peer_receive(c->peer, rig_parse(r, "{op: cursor, at: [0, 0]}"));
    assert_holds(r, client_read(c, "reply"), "[{error: {code: resource_exhausted}}]");
    client_leave(c);
    rig_settle(r);
    assert_non_null(at(rig_describe(r, "w"), "scene.objects.a"));
    client *next = rig_join(r, &bob, NULL);
    rig_wait(r, 0.1);
    assert_holds(r, client_read(next, "presence"), "[{count: 1, cursors: []}]");
}

static void a_world_deleted_during_a_decode_answers_not_found(void **fixture) {
    rig *r = start(fixture, OPEN_SCENE);
    ticket t;
    rig_post(r, &ann, put_image(r, "obstacle", "#."), &t);
    assert_true(hub_delete_world(r->hub, &admin, "w", &(fault){0}));
    rig_settle(r);
    assert_refused(r, rig_keep(r, t.body), "not_found", "ended");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_pool_decodes_while_only_that_peer_s_commands_wait),
        RIG_TEST(a_change_carries_an_image_only_when_it_is_new),
        RIG_TEST(the_hash_follows_a_mask_and_not_its_file),
        RIG_TEST(an_image_that_may_not_be_uploaded_is_not_decoded),
        RIG_TEST(a_token_of_one_colour_cannot_fill_with_a_picture_s),
        RIG_TEST(a_bad_image_fails_its_whole_array),
        RIG_TEST(what_waits_behind_an_image_is_bounded_and_outlives_its_peer),
        RIG_TEST(a_world_deleted_during_a_decode_answers_not_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
