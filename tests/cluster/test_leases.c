#include <string.h>

#include "protocol/tree.h"
#include "tests/cluster/party.h"

static const json_t *see_node(const party *p, const char *id) {
    return json_object_get(p->cluster->nodes, id);
}

static void a_name_is_one_nodes_until_it_is_released_or_the_tenure_ends(void **state) {
    const broker *b = *state;
    party *first = party_join_as_node(b->url);
    party *second = party_join_as_node(b->url);
    assert_int_equal(party_claim(first, "pond"), STATUS_OK);
    assert_int_equal(party_claim(second, "pond"), STATUS_CONFLICT);
    assert_int_equal(party_claim(second, "po.nd"), STATUS_INVALID_ARGUMENT);
    COMMIT(first, write_note("pond", CARD_NOTE, "{\"solver\":\"grid\"}"));

    party_release(first, "pond");
    AWAIT(second, json_is_string(party_see(second, "pond", "node")) &&
                      json_string_length(party_see(second, "pond", "node")) == 0);
    assert_json(party_see(second, "pond", "card"), "{'solver':'grid'}");
    assert_true(tree_list_has(second->noted, "pond"));
    assert_int_equal(party_claim(second, "pond"), STATUS_OK);
    assert_int_equal(party_claim(first, "pond"), STATUS_CONFLICT);

    AWAIT(first, json_object_size(first->cluster->nodes) == 2);
    party_end_tenure(second);
    AWAIT(first, json_object_size(first->cluster->nodes) == 1);
    assert_int_equal(party_claim(first, "pond"), STATUS_OK);
    party_leave(first);
    party_leave(second);
}

static void a_card_an_event_and_the_room_come_before_the_next_letter(void **state) {
    const broker *b = *state;
    party *node = party_join_as_node(b->url);
    party *other = party_join_as_node(b->url);
    party_listen(other, "answers");
    assert_int_equal(party_claim(node, "pond"), STATUS_OK);
    for (size_t i = 1; i <= 50; i++) {
        char card[16];
        snprintf(card, sizeof card, "%zu", i);
        COMMIT(node, write_note("pond", CARD_NOTE, card),
               write_append("pond", LOG_EVENTS, i, "{}"));
        node->tenure->set_room(node->tenure, (double)i / 256);
        node->cluster->send(node->cluster, "answers", "", 0, false);
        AWAIT(other, json_array_size(other->letters) == i);
        assert_json(party_see(other, "pond", "card"), card);
        assert_int_equal(json_array_size(other->events), i);
        const json_t *room = json_object_get(see_node(other, node->tenure->id), "room");
        assert_true(json_number_value(room) == (double)i / 256);
    }
    party_leave(node);
    party_leave(other);
}

static void a_silent_nodes_lease_is_revoked_and_its_names_are_freed(void **state) {
    const broker *b = *state;
    party *p = party_join_as_node(b->url);
    party *relay = party_join(b->url);
    json_decref(broker_ask(b, "$KV.sluice.node.silent", "{\"node\":\"silent\",\"room\":1}"));
    json_decref(broker_ask(b, "$KV.sluice.world.unmade", "{\"node\":\"silent\"}"));
    json_decref(broker_ask(b, "$KV.sluice.world.pond", "{\"node\":\"silent\",\"card\":1}"));
    assert_int_equal(party_claim(p, "pond"), STATUS_CONFLICT);
    AWAIT(relay, party_see(relay, "pond", "node"));

    AWAIT(relay, !see_node(relay, "silent") && !party_see(relay, "unmade", "node"));
    assert_json(relay->cluster->worlds, "{'pond':{'card':1,'node':'silent'}}");
    assert_non_null(see_node(relay, p->tenure->id));
    assert_int_equal(party_claim(p, "pond"), STATUS_OK);
    party_leave(p);
    party_leave(relay);
}

static void a_revoked_tenure_is_lost_for_good_and_another_can_begin(void **state) {
    const broker *b = *state;
    party *p = party_join_as_node(b->url);
    assert_int_equal(party_claim(p, "pond"), STATUS_OK);
    party_revoke(p, b);
    AWAIT(p, p->tenure->standing(p->tenure) == LEASE_LOST);
    assert_false(TRY_COMMIT(p, write_note("pond", "world", "1")));
    assert_int_equal(party_claim(p, "lake"), STATUS_UNAVAILABLE);

    party_end_tenure(p);
    party_begin_tenure(p);
    assert_int_equal(party_claim(p, "pond"), STATUS_OK);
    assert_json(p->notes, "{}");
    party_leave(p);
}

static void an_outage_of_nats_costs_nobody_a_lease(void **state) {
    broker *b = *state;
    party *nodes[] = {party_join_as_node(b->url), party_join_as_node(b->url)};
    assert_int_equal(party_claim(nodes[0], "pond"), STATUS_OK);
    COMMIT(nodes[0], write_note("pond", "world", "1"));
    broker_kill(b);
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        AWAIT(nodes[i], nodes[i]->tenure->standing(nodes[i]->tenure) == LEASE_DOUBTFUL);

    broker_start(b, WITH_JETSTREAM);
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        AWAIT(nodes[i], nodes[i]->tenure->standing(nodes[i]->tenure) == LEASE_HELD);
    COMMIT(nodes[0], write_note("pond", CARD_NOTE, "2"));
    AWAIT(nodes[1], party_see(nodes[1], "pond", "card"));
    assert_int_equal(party_claim(nodes[1], "pond"), STATUS_CONFLICT);
    party_leave(nodes[0]);
    party_leave(nodes[1]);
}

static void a_name_that_a_failed_claim_took_is_freed(void **state) {
    const broker *b = *state;
    party *p = party_join_as_node(b->url);
    char value[64];
    snprintf(value, sizeof value, "{\"node\":\"%s\",\"card\":1}", p->tenure->id);
    json_decref(broker_ask(b, "$KV.sluice.world.pond", value));
    assert_int_equal(party_claim(p, "lake"), STATUS_OK);
    AWAIT(p, party_see(p, "pond", "card") && json_string_length(party_see(p, "pond", "node")) == 0);
    assert_string_equal(json_string_value(party_see(p, "lake", "node")), p->tenure->id);
    party_leave(p);
}

static void a_member_says_so_if_nats_comes_back_empty(void **state) {
    broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    AWAIT(p, party_see(p, "pond", "node"));
    broker_kill(b);
    broker_start(b, "jetstream { store_dir: elsewhere }");
    fault f;
    AWAIT(p, !p->cluster->check(p->cluster, &f) && strstr(f.message, "lost what it had stored"));
    party_leave(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BROKER_TEST(a_name_is_one_nodes_until_it_is_released_or_the_tenure_ends),
        BROKER_TEST(a_card_an_event_and_the_room_come_before_the_next_letter),
        BROKER_TEST(a_silent_nodes_lease_is_revoked_and_its_names_are_freed),
        BROKER_TEST(a_revoked_tenure_is_lost_for_good_and_another_can_begin),
        BROKER_TEST(an_outage_of_nats_costs_nobody_a_lease),
        BROKER_TEST(a_member_says_so_if_nats_comes_back_empty),
        BROKER_TEST(a_name_that_a_failed_claim_took_is_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
