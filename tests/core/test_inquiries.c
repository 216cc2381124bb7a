// What fronts ask of nodes, and the names that nodes claim, restore and let go.

#include <stdio.h>

#include "server/core/front/inquiry.h"
#include "server/core/node/claims.h"
#include "server/core/remote/card.h"
#include "tests/core/fake_cluster.h"

typedef struct outcome {
    int count;
    status status;
    char node_id[MEMBER_ID_SIZE];
    bool has_same_body;
    size_t size;
} outcome;

static char byte_at(size_t index) {
    return (char)(index % 251);
}

static void keep_outcome(void *context, const json_t *answer, byte_buffer *body, const fault *f) {
    outcome *kept = context;
    assert_int_equal(++kept->count, 1);
    kept->status = f ? f->status : STATUS_OK;
    snprintf(kept->node_id, sizeof kept->node_id, "%s", letter_text(answer, "node"));
    kept->has_same_body = body->length == kept->size;
    for (size_t i = 0; i < body->length; i++)
        kept->has_same_body &= body->data[i] == byte_at(i);
}

static void ask(rig *r, inquiry_order order, size_t size, outcome *kept) {
    *kept = (outcome){.size = size};
    for (size_t i = 0; i < size; i++)
        byte_buffer_append(&order.body, (char[]){byte_at(i)}, 1);
    order.question = json_object();
    order.take_answer = keep_outcome;
    order.context = kept;
    inquiry_start(r->hub, &order);
}

static void assert_answered_by(const outcome *kept, const fake_member *node) {
    assert_int_equal(kept->count, 1);
    assert_int_equal(kept->status, STATUS_OK);
    assert_string_equal(kept->node_id, node->tenure.id);
    assert_true(kept->has_same_body);
}

static const inquiry_order a_read = {.world_name = "w", .is_repeatable = true};
static const inquiry_order a_write = {.world_name = "w"};

static inquiry_order creating(const char *name) {
    return (inquiry_order){.world_name = name, .may_place = true, .may_create = true};
}

static fake_cluster *start(rig *r, size_t node_count) {
    fake_cluster *all = fake_cluster_create(r);
    for (size_t i = 0; i < node_count; i++)
        fake_cluster_add_node(all);
    fake_node_create(&all->members[1], "w", TAP_SCENE, true);
    return all;
}

static void large_answers_come_whole_through_a_narrow_way(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, 2);
    outcome kept[3];
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        ask(r, a_read, 1000000 + i, &kept[i]);
    all->queued_bytes = 0;
    all->most_queued_bytes = 600000;
    rig_settle(r);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_answered_by(&kept[i], fake_cluster_owner(all));
    fake_cluster_destroy(all);
}

static void only_a_read_is_put_again_to_the_next_node(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, 2);
    fake_member *old = fake_cluster_owner(all);
    old->is_cut_off = true;
    outcome read, written, absent;
    ask(r, a_read, 10, &read);
    ask(r, a_write, 10, &written);
    ask(r, (inquiry_order){.world_name = "none"}, 0, &absent);
    assert_int_equal(absent.status, STATUS_NOT_FOUND);
    rig_wait(r, 2);
    fake_node_revoke(old);
    rig_wait(r, 0.5);
    assert_answered_by(&read, old + 1);
    assert_int_equal(written.status, STATUS_UNAVAILABLE);
    fake_cluster_destroy(all);
}

static void a_new_name_goes_to_the_roomiest_node_until_it_is_answered(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, 2);
    fake_member *empty = &all->members[2];
    outcome fresh, existing;
    ask(r, creating("fresh"), 10, &fresh);
    ask(r, creating("w"), 10, &existing);
    rig_settle(r);
    assert_answered_by(&fresh, empty);
    assert_answered_by(&existing, fake_cluster_owner(all));
    assert_false(claims_have(empty->hub, "fresh"));
    assert_null(card_owner(&empty->base, "fresh"));
    fake_cluster_destroy(all);
}

static void a_name_that_may_have_been_released_is_claimed_anew(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, 1);
    fake_member *node = &all->members[1];
    all->refuses_releases = true;
    outcome first, second;
    ask(r, creating("fresh"), 0, &first);
    rig_wait(r, 1);
    size_t claim_count = all->claim_count;
    ask(r, creating("fresh"), 0, &second);
    rig_wait(r, 1);
    assert_int_equal(second.count, 0);
    all->refuses_releases = false;
    rig_wait(r, 1);
    assert_answered_by(&second, node);
    assert_int_equal(all->claim_count, claim_count + 1);
    assert_false(claims_have(node->hub, "fresh"));
    fake_cluster_destroy(all);
}

static void a_world_that_cannot_be_restored_is_tried_ever_less_often(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, 1);
    json_t *row = json_object_get(all->stored->notes, "w " WORLD_NOTE);
    json_t *sound = rig_keep(r, json_incref(json_array_get(row, 2)));
    json_array_set_new(row, 2, json_string("{"));
    fake_node_revoke(&all->members[1]);
    rig_wait(r, 60);
    assert_in_range(all->claim_count, 5, 12);
    json_array_set(row, 2, sound);
    rig_wait(r, 31);
    assert_non_null(fake_cluster_world(all));
    fake_cluster_destroy(all);
}

static void a_world_whose_restoration_failed_once_is_soon_back(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, 1);
    json_t *logs = all->stored->logs;
    all->stored->logs = rig_keep(r, json_object());
    fake_node_revoke(&all->members[1]);
    rig_settle(r);
    assert_null(hub_find_world(all->members[1].hub, "w"));
    all->stored->logs = logs;
    rig_wait(r, 1);
    assert_non_null(fake_cluster_world(all));
    fake_cluster_destroy(all);
}

static void a_checkpoint_that_is_out_of_reach_is_not_given_up(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, 1);
    client *c = rig_attach(r, (peer_options){.caller = &admin}, NULL);
    client_send(c, "[{" DAB "}, {op: step, ticks: 5}]");
    client_send(c, "{op: save, name: kept}");
    client_send(c, "{op: load, name: kept}");
    uint64_t epoch = fake_cluster_world(all)->epoch;
    json_t *blobs = all->stored->blobs;
    all->stored->blobs = rig_keep(r, json_object());
    client_send(c, "{op: load, name: kept, id: 1}");
    assert_holds(r, client_read(c, "reply"), "[{id: 1, error: {code: unavailable}}]");
    fake_node_revoke(&all->members[1]);
    rig_wait(r, 1);
    all->stored->blobs = blobs;
    rig_wait(r, 2);
    const world *w = fake_cluster_world(all);
    assert_true(w->epoch == epoch && w->state.tick == 5);
    fake_cluster_destroy(all);
}

static void start_work(fake_cluster *all, client *c, outcome kept[2]) {
    rig *r = all->rig;
    peer_receive(c->peer, rig_parse(r, "{op: fork, name: child, id: 1}"));
    peer_receive(c->peer, rig_parse(r, "{op: save, name: kept, id: 2}"));
    peer_receive(c->peer, rig_parse(r, "{op: step, ticks: 3, id: 3}"));
    ask(r, creating("fresh"), 300000, &kept[0]);
    ask(r, a_read, 300000, &kept[1]);
}

static void run_tasks(rig *r, int count) {
    for (int i = 0; i < count; i++) {
        r->advance_others(r->others);
        rig_run_task(r);
    }
}

// The second loss meets the claims and the restorations that follow the first.
static void a_lease_may_be_lost_after_any_task(void **fixture) {
    rig *r = *fixture;
    for (int task_count = 0; task_count < 30; task_count++) {
        fake_cluster *all = start(r, 1);
        fake_member *node = &all->members[1];
        client *c = rig_attach(r, (peer_options){.caller = &admin}, NULL);
        client_send(c, "{op: step, ticks: 2, id: 0}");
        assert_holds(r, client_read(c, "reply"), "[{ok: true}]");
        outcome kept[2];
        start_work(all, c, kept);
        for (int loss = 0; loss < 2; loss++) {
            run_tasks(r, task_count);
            fake_node_revoke(node);
        }
        rig_wait(r, 6);
        json_t *replies = client_read(c, "reply");
        assert_int_equal(json_array_size(replies), 3);
        for (size_t i = 0; i < json_array_size(replies); i++) {
            const json_t *each = json_array_get(replies, i);
            if (number_at(each, "id") == 1 && json_is_true(at(each, "ok")))
                assert_non_null(hub_find_world(node->hub, "child"));
        }
        assert_true(kept[0].count == 1 && kept[1].count == 1);
        assert_true(fake_cluster_world(all)->state.tick >= 2);
        assert_false(claims_have(node->hub, "fresh"));
        fake_cluster_destroy(all);
        rig_limit(r, (hub_limits){0});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(large_answers_come_whole_through_a_narrow_way),
        RIG_TEST(only_a_read_is_put_again_to_the_next_node),
        RIG_TEST(a_new_name_goes_to_the_roomiest_node_until_it_is_answered),
        RIG_TEST(a_name_that_may_have_been_released_is_claimed_anew),
        RIG_TEST(a_world_that_cannot_be_restored_is_tried_ever_less_often),
        RIG_TEST(a_world_whose_restoration_failed_once_is_soon_back),
        RIG_TEST(a_checkpoint_that_is_out_of_reach_is_not_given_up),
        RIG_TEST(a_lease_may_be_lost_after_any_task),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
