// What is kept of the events of all worlds, and of those that a webhook has yet to take.

#include "tests/core/vault.h"

#define GOAL "{type: trigger, probe: ink, below: 1, webhook: scores}"

static const char *const webhook_names[] = {"scores"};
static const hub_limits few_events = {.events = 2};

static void score(rig *r, int count) {
    for (int i = 0; i < count; i++)
        assert_ok(r, rig_send(r, &admin, "[{op: put, name: t, object: " GOAL "}, {op: step}]"));
}

static json_t *deliver(rig *r) {
    delivery next;
    assert_true(bulletins_next_delivery(r->hub, 0, &next));
    json_t *body = rig_parse(r, "%.*s", (int)next.body->size, (const char *)next.body->bytes);
    message_release(next.body);
    bulletins_note_delivered(r->hub, 0, next.position);
    return body;
}

static void restart(rig *r) {
    vault_stop(r, &few_events);
    hub_begin(r->hub);
}

static void begin(rig *r) {
    r->more.webhooks = webhook_names;
    r->more.webhook_count = 1;
    restart(r);
    rig_create(r, TAP_SCENE);
}

static void no_bulletin_has_an_event_before_it_is_durable(void **fixture) {
    rig *r = *fixture;
    begin(r);
    client *c = rig_join(r, &admin, NULL);
    rig_stall_disk(r, true);
    client_send(c, "[{op: put, name: t, object: " GOAL "}, {op: step}]");
    assert_holds(r, rig_describe(r, "w"), "{tick: 1}");
    assert_int_equal(bulletins_position(r->hub), 0);
    assert_false(bulletins_next_delivery(r->hub, 0, &(delivery){0}));
    rig_stall_disk(r, false);
    rig_settle(r);
    assert_int_equal(bulletins_position(r->hub), 1);
    assert_holds(r, deliver(r), "{seq: 1, webhook: scores}");
}

static void a_webhook_that_fell_too_far_behind_is_told_what_it_lost(void **fixture) {
    rig *r = *fixture;
    begin(r);
    score(r, 96);
    assert_holds(r, deliver(r), "{type: gap, webhook: scores, after: 0, next: 65}");
    assert_holds(r, deliver(r), "{seq: 65}");
    score(r, 64);
    assert_in_range(fake_store_count(vault_store(r), "webhook:scores", LOG_EVENTS), 32, 48);
    assert_in_range(fake_store_count(vault_store(r), "*", LOG_EVENTS), 8, 24);

    restart(r);
    assert_int_equal(bulletins_position(r->hub), 160);
    assert_holds(r, deliver(r), "{type: gap, after: 65, next: 129}");
    for (int seq = 129; seq <= 160; seq++)
        assert_holds(r, deliver(r), "{seq: %d}", seq);
    restart(r);
    assert_false(bulletins_next_delivery(r->hub, 0, &(delivery){0}));
    score(r, 1);
    assert_holds(r, deliver(r), "{seq: 161}");
}

static void a_world_whose_webhook_is_gone_runs_on_and_says_so(void **fixture) {
    rig *r = *fixture;
    begin(r);
    assert_ok(r, rig_send(r, &admin, "{op: put, name: t, object: " GOAL "}"));
    r->more.webhook_count = 0;
    restart(r);
    rig_step(r, 1);
    assert_holds(r, rig_events(r, 0), "{events: [{trigger: t}]}");
    assert_logged(r, "no --webhook scores");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VAULT_TEST(no_bulletin_has_an_event_before_it_is_durable),
        VAULT_TEST(a_webhook_that_fell_too_far_behind_is_told_what_it_lost),
        VAULT_TEST(a_world_whose_webhook_is_gone_runs_on_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
