#include <stdlib.h>
#include <string.h>

#include "tests/cluster/party.h"

static void assert_log(party *p, const char *world, store_log log, uint64_t after,
                       const char *expected) {
    json_t *records = party_read_log(p, world, log, after);
    assert_json(records, expected);
    json_decref(records);
}

static party *hand_over(party *p, const broker *b, const char *world) {
    party_leave(p);
    return party_join_as_owner(b, world);
}

static void put_blob(party *p, const char *name, const char *text) {
    data_store *store = p->tenure->store;
    assert_true(store->put_blob(store, name, text, strlen(text), &(fault){0}));
}

static void assert_blob(party *p, const char *name, const char *text) {
    byte_buffer bytes = {0};
    assert_true(p->tenure->store->get_blob(p->tenure->store, name, &bytes, &(fault){0}));
    assert_int_equal(bytes.length, strlen(text));
    assert_memory_equal(bytes.data, text, bytes.length);
    byte_buffer_clear(&bytes);
}

static void the_next_owner_reads_what_was_committed(void **state) {
    party *p = party_join_as_owner(*state, "pond");
    assert_int_equal(party_claim(p, "lake"), STATUS_OK);
    COMMIT(p, write_append("pond", LOG_JOURNAL, 1, "a"), write_append("lake", LOG_JOURNAL, 1, "x"),
           write_append("pond", LOG_JOURNAL, 2, "b"), write_note("pond", "world", "1"),
           write_note("pond", "save/one", "2"), write_append("pond", LOG_KEYS, 9, "key"));
    COMMIT(p, write_append("pond", LOG_JOURNAL, 5, ""), write_trim("pond", LOG_JOURNAL, 1),
           write_note("pond", "world", "3"), write_note("pond", "save/one", NULL),
           write_trim("pond", LOG_KEYS, UINT64_MAX), write_append("pond", LOG_KEYS, 1, "anew"));
    assert_log(p, "pond", LOG_JOURNAL, 0, "[[2,'b'],[5,'']]");

    p = hand_over(p, *state, "pond");
    assert_json(p->notes, "{'world':'3'}");
    assert_log(p, "pond", LOG_JOURNAL, 0, "[[2,'b'],[5,'']]");
    assert_log(p, "pond", LOG_JOURNAL, 2, "[[5,'']]");
    assert_log(p, "pond", LOG_KEYS, 0, "[[1,'anew']]");
    assert_int_equal(party_claim(p, "lake"), STATUS_OK);
    assert_log(p, "lake", LOG_JOURNAL, 0, "[[1,'x']]");
    party_leave(p);
}

static void a_commit_may_be_larger_than_a_message(void **state) {
    party *p = party_join_as_owner(*state, "pond");
    char *origin = make_noise(3 << 20, 1);
    COMMIT(p, write_append("pond", LOG_ORIGINS, 1, origin), write_note("pond", "world", "1"));
    COMMIT(p, write_append("pond", LOG_JOURNAL, 1, "after"));

    p = hand_over(p, *state, "pond");
    json_t *records = party_read_log(p, "pond", LOG_ORIGINS, 0);
    const char *read = json_string_value(json_array_get(json_array_get(records, 0), 1));
    assert_true(strcmp(read, origin) == 0);
    assert_log(p, "pond", LOG_JOURNAL, 0, "[[1,'after']]");
    json_decref(records);
    free(origin);
    party_leave(p);
}

// A stream that is full stops the owner between two pieces, as a crash might.
static void half_a_commit_counts_for_nothing(void **state) {
    const broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    COMMIT(p, write_note("pond", "world", "1"));
    broker_change(b, "UPDATE", "sluice_logs",
                  "{\"name\":\"sluice_logs\",\"subjects\":[\"sluice.v1.log.>\"],"
                  "\"max_msgs\":5,\"discard\":\"new\"}");
    char *origin = make_noise(1 << 20, 1);
    assert_false(TRY_COMMIT(p, write_note("pond", "world", "2"),
                            write_append("pond", LOG_ORIGINS, 1, origin)));
    free(origin);
    assert_int_equal(broker_measure(b, "sluice_logs", "messages"), 5);
    broker_change(b, "UPDATE", "sluice_logs",
                  "{\"name\":\"sluice_logs\",\"subjects\":[\"sluice.v1.log.>\"]}");

    p = hand_over(p, b, "pond");
    COMMIT(p, write_note("pond", "later", "3"));
    p = hand_over(p, b, "pond");
    assert_json(p->notes, "{'later':'3','world':'1'}");
    assert_log(p, "pond", LOG_ORIGINS, 0, "[]");
    party_leave(p);
}

static void trimmed_records_leave_the_stream(void **state) {
    const broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    char *note = make_noise(4000, 1);
    COMMIT(p, write_append("pond", LOG_KEYS, 1, "first"));
    for (uint64_t i = 1; i <= 1500; i++) {
        COMMIT(p, write_trim("pond", LOG_JOURNAL, i > 2 ? i - 3 : 0),
               write_append("pond", LOG_JOURNAL, i, "stir"), write_note("pond", "world", note));
        if (i % 700 == 0)
            p = hand_over(p, b, "pond");
    }
    AWAIT(p, broker_measure(b, "sluice_logs", "messages") < 300);

    p = hand_over(p, b, "pond");
    assert_log(p, "pond", LOG_JOURNAL, 0, "[[1498,'stir'],[1499,'stir'],[1500,'stir']]");
    assert_log(p, "pond", LOG_KEYS, 0, "[[1,'first']]");
    assert_string_equal(json_string_value(json_object_get(p->notes, "world")), note);
    free(note);
    party_leave(p);
}

// The frozen server has the commit in its socket, and stores it when it wakes.
static void a_commit_in_doubt_can_be_given_again(void **state) {
    broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    store_write writes[] = {write_append("pond", LOG_JOURNAL, 1, "once"),
                            write_append("pond", LOG_EVENTS, 1, "{}"),
                            write_note("pond", CARD_NOTE, "7")};
    broker_freeze(b);
    assert_false(party_commit(p, writes, COUNT_OF(writes)));
    assert_log(p, "pond", LOG_JOURNAL, 0, "[]");
    broker_thaw(b);
    AWAIT(p, party_commit(p, writes, COUNT_OF(writes)));
    COMMIT(p, write_append("pond", LOG_JOURNAL, 2, "next"));

    p = hand_over(p, b, "pond");
    assert_log(p, "pond", LOG_JOURNAL, 0, "[[1,'once'],[2,'next']]");
    assert_json(p->events, "[{'position':1}]");
    assert_json(party_see(p, "pond", "card"), "7");
    party_leave(p);
}

// The old owner keeps its lease here, so that nothing but the log's fence stops it.
static void an_old_owners_writes_never_show(void **state) {
    const broker *b = *state;
    party *old = party_join_as_owner(b, "pond");
    COMMIT(old, write_append("pond", LOG_JOURNAL, 1, "old"));
    json_decref(broker_ask(b, "$KV.sluice.world.pond", ""));
    party *next = party_join_as_owner(b, "pond");
    put_blob(next, "pond.1.checkpoint", "right");

    put_blob(old, "pond.1.checkpoint", "wrong");
    assert_false(TRY_COMMIT(old, write_append("pond", LOG_JOURNAL, 2, "late"),
                            write_append("pond", LOG_EVENTS, 1, "{}")));
    assert_int_equal(old->tenure->standing(old->tenure), LEASE_LOST);
    party_leave(old);
    COMMIT(next, write_append("pond", LOG_JOURNAL, 3, "new"));

    next = hand_over(next, b, "pond");
    assert_log(next, "pond", LOG_JOURNAL, 0, "[[1,'old'],[3,'new']]");
    assert_blob(next, "pond.1.checkpoint", "right");
    assert_json(next->events, "[]");
    party_leave(next);
}

static void blobs_may_be_larger_than_a_message(void **state) {
    const broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    assert_int_equal(party_claim(p, "pond2"), STATUS_OK);
    char *large = make_noise(5000001, 1);
    put_blob(p, "pond.1.checkpoint", large);
    put_blob(p, "pond.2.checkpoint", large + 4000000);
    put_blob(p, "pond2.3.checkpoint", "");
    assert_blob(p, "pond2.3.checkpoint", "");
    p->tenure->store->erase_blob(p->tenure->store, "pond.2.checkpoint");
    AWAIT(p, broker_measure(b, "sluice_blobs", "bytes") < 5100000);

    p = hand_over(p, b, "pond");
    assert_json(p->blobs, "['pond.1.checkpoint']");
    assert_blob(p, "pond.1.checkpoint", large);
    fault f;
    assert_false(
        p->tenure->store->get_blob(p->tenure->store, "pond.2.checkpoint", &(byte_buffer){0}, &f));
    assert_int_equal(f.status, STATUS_NOT_FOUND);
    free(large);
    party_leave(p);
}

static void a_deleted_world_leaves_one_small_record(void **state) {
    const broker *b = *state;
    party *p = party_join_as_owner(b, "pond");
    COMMIT(p, write_append("pond", LOG_JOURNAL, 1, "a"), write_note("pond", CARD_NOTE, "{}"));
    put_blob(p, "pond.1.checkpoint", "state");
    COMMIT(p, write_trim("pond", LOG_JOURNAL, UINT64_MAX), write_note("pond", CARD_NOTE, NULL),
           write_note("pond", "deleted", "5"));
    AWAIT(p, party_see(p, "pond", "node"));
    party_release(p, "pond");
    AWAIT(p, json_object_size(p->cluster->worlds) == 0);
    AWAIT(p, broker_measure(b, "sluice_logs", "messages") == 1);
    AWAIT(p, broker_measure(b, "sluice_blobs", "messages") == 0);

    assert_int_equal(party_claim(p, "pond"), STATUS_OK);
    assert_json(p->notes, "{'deleted':'5'}");
    party_leave(p);
}

static void a_record_of_a_later_version_is_left_alone(void **state) {
    const broker *b = *state;
    party *p = party_join_as_node(b->url);
    json_decref(broker_ask(b, "sluice.v1.log.pond", "a header whose first four bytes are not 1"));
    assert_int_equal(party_claim(p, "pond"), STATUS_INTERNAL);
    assert_int_equal(broker_measure(b, "sluice_logs", "messages"), 1);
    party_leave(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BROKER_TEST(the_next_owner_reads_what_was_committed),
        BROKER_TEST(a_commit_may_be_larger_than_a_message),
        BROKER_TEST(half_a_commit_counts_for_nothing),
        BROKER_TEST(trimmed_records_leave_the_stream),
        BROKER_TEST(a_commit_in_doubt_can_be_given_again),
        BROKER_TEST(an_old_owners_writes_never_show),
        BROKER_TEST(blobs_may_be_larger_than_a_message),
        BROKER_TEST(a_deleted_world_leaves_one_small_record),
        BROKER_TEST(a_record_of_a_later_version_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
