#include "tests/core/vault.h"

#include <string.h>

fake_store *vault_store(rig *r) {
    return (fake_store *)r->more.store;
}

void vault_linger(rig *r) {
    rig_wait(r, 0.11);
}

void vault_stop(rig *r, const hub_limits *limits) {
    rig_limit(r, limits ? *limits : r->hub->options.limits);
    ticket t;
    hub_open(r->hub, rig_responder(&t));
    rig_settle(r);
    assert_ok(r, rig_keep(r, t.body));
}

static void move_to(rig *r, fake_store *next) {
    fake_store *doomed = vault_store(r);
    r->more.store = &next->base;
    vault_stop(r, NULL);
    fake_store_destroy(doomed);
}

void vault_kill(rig *r) {
    move_to(r, fake_store_create(vault_store(r)));
}

void vault_wipe(rig *r) {
    move_to(r, fake_store_create(NULL));
    hub_begin(r->hub);
}

void vault_crash(rig *r) {
    vault_kill(r);
    hub_begin(r->hub);
}

int vault_set_up(void **fixture) {
    rig_set_up(fixture);
    vault_wipe(*fixture);
    return 0;
}

int vault_tear_down(void **fixture) {
    fake_store *s = vault_store(*fixture);
    rig_tear_down(fixture);
    fake_store_destroy(s);
    return 0;
}

void assert_healthy(rig *r) {
    fault f;
    if (!hub_check_health(r->hub, &f))
        fail_msg("%s", f.message);
}

void assert_unhealthy(rig *r, const char *words) {
    fault f;
    assert_false(hub_check_health(r->hub, &f));
    if (!strstr(f.message, words))
        fail_msg("%s", f.message);
}

void assert_logged(rig *r, const char *words) {
    for (size_t i = 0; i < json_array_size(r->log); i++)
        if (strstr(json_string_value(json_array_get(r->log, i)), words))
            return;
    assert_holds(r, r->log, "['%s']", words);
}

json_t *vault_events(rig *r, uint64_t after) {
    json_t *events = at(rig_events(r, after), "events");
    for (size_t i = 0; i < json_array_size(events); i++)
        json_object_del(json_array_get(events, i), "utc");
    return events;
}
