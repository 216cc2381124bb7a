#include <string.h>

#include "tests/cluster/party.h"

#define EVENT(world, seq, more)                                                                    \
    write_append(world, LOG_EVENTS, seq, "{\"" world "\":" #seq more "}")
#define FOR_HOOK ",\"webhook\":\"hook\""

static void assert_posting(party *p, uint64_t after, uint64_t position, const char *start) {
    posting next;
    AWAIT(p, p->cluster->next_posting(p->cluster, 0, &next));
    assert_int_equal(next.after, after);
    assert_int_equal(next.position, position);
    assert_memory_equal(next.text, start, strlen(start));
}

static void every_member_gets_every_event_once(void **state) {
    const broker *b = *state;
    party *relay = party_join(b->url);
    party *node = party_join_as_owner(b, "pond");
    COMMIT(node, EVENT("pond", 1, ""), EVENT("pond", 2, ""));
    COMMIT(node, EVENT("pond", 1, ""), EVENT("pond", 2, ""));
    party_leave(node);
    node = party_join_as_owner(b, "pond");
    COMMIT(node, EVENT("pond", 3, ""), write_trim("pond", LOG_EVENTS, UINT64_MAX));

    party *members[] = {relay, node, party_join(b->url)};
    assert_int_equal(json_array_size(members[2]->events), 3);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        AWAIT(members[i], json_array_size(members[i]->events) >= 3);
        assert_json(members[i]->events,
                    "[{'pond':1,'position':1},{'pond':2,'position':2},{'pond':3,'position':3}]");
        party_leave(members[i]);
    }
}

static void many_events_of_one_commit_keep_their_order(void **state) {
    enum {
        COUNT = 700
    };
    const broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    static char texts[COUNT][48];
    static store_write writes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(texts[i], sizeof texts[i], "{\"pond\":%d%s}", i + 1, i % 3 == 1 ? FOR_HOOK : "");
        writes[i] = write_append("pond", LOG_EVENTS, (uint64_t)i + 1, texts[i]);
        writes[i].next = i + 1 < COUNT ? &writes[i + 1] : NULL;
    }
    AWAIT(p, p->tenure->store->commit(p->tenure->store, writes, &(fault){0}));
    AWAIT(p, json_array_size(p->events) >= COUNT);
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(json_integer_value(json_object_get(json_array_get(p->events, i), "pond")),
                         i + 1);
    assert_int_equal(broker_measure(b, "sluice_webhook_hook", "messages"), COUNT / 3);
    assert_posting(p, 0, 1, "{\"pond\":2");
    party_leave(p);
}

// A stream that takes one event and no more stops the owner halfway, as a crash might.
static void the_next_owner_finishes_what_was_stored_and_not_sent(void **state) {
    const broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    broker_change(b, "UPDATE", "sluice_events",
                  "{\"name\":\"sluice_events\",\"subjects\":[\"sluice.v1.event.>\"],"
                  "\"max_msgs\":1,\"discard\":\"new\"}");
    assert_false(
        TRY_COMMIT(p, EVENT("pond", 1, ""), EVENT("pond", 2, FOR_HOOK), EVENT("pond", 3, "")));
    party_leave(p);
    broker_change(b, "UPDATE", "sluice_events",
                  "{\"name\":\"sluice_events\",\"subjects\":[\"sluice.v1.event.>\"]}");

    p = party_join_as_owner(b, "pond");
    AWAIT(p, json_array_size(p->events) >= 3);
    assert_json(p->events, "[{'pond':1,'position':1},{'pond':2,'position':2,'webhook':'hook'},"
                           "{'pond':3,'position':3}]");
    assert_int_equal(broker_measure(b, "sluice_webhook_hook", "messages"), 1);
    party_leave(p);
}

static void an_event_that_is_no_longer_kept_is_not_sent_again(void **state) {
    const broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    COMMIT(p, EVENT("pond", 1, ""));
    party_leave(p);
    broker_change(b, "PURGE", "sluice_events", "");

    p = party_join_as_owner(b, "pond");
    COMMIT(p, EVENT("pond", 2, ""));
    AWAIT(p, json_array_size(p->events) > 0);
    assert_json(p->events, "[{'pond':2,'position':2}]");
    party_leave(p);
}

static void a_webhook_is_one_tenures_duty_and_keeps_its_place(void **state) {
    const broker *b = *state;
    party *first = party_join_as_owner(b, "pond");
    COMMIT(first, EVENT("pond", 1, FOR_HOOK), EVENT("pond", 2, ""), EVENT("pond", 3, FOR_HOOK),
           EVENT("pond", 4, ",\"webhook\":\"unknown\""), EVENT("pond", 5, FOR_HOOK),
           EVENT("pond", 6, FOR_HOOK));
    assert_posting(first, 0, 1, "{\"pond\":1");
    party *second = party_join_as_node(b->url);
    assert_posting(first, 0, 1, "{\"pond\":1");
    first->cluster->note_posted(first->cluster, 0, 1);
    assert_posting(first, 1, 2, "{\"pond\":3");
    assert_false(second->cluster->next_posting(second->cluster, 0, &(posting){0}));
    first->cluster->note_posted(first->cluster, 0, 2);
    broker_change(b, "PURGE", "sluice_webhook_hook", "{\"keep\":1}");
    party_leave(first);

    assert_posting(second, 2, 4, "{\"pond\":6");
    party_leave(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BROKER_TEST(every_member_gets_every_event_once),
        BROKER_TEST(many_events_of_one_commit_keep_their_order),
        BROKER_TEST(the_next_owner_finishes_what_was_stored_and_not_sent),
        BROKER_TEST(an_event_that_is_no_longer_kept_is_not_sent_again),
        BROKER_TEST(a_webhook_is_one_tenures_duty_and_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
