#include <stdlib.h>
#include <string.h>

#include "server/cluster/inbox.h"
#include "tests/cluster/party.h"

static const char *part_of(const party *p, size_t letter, size_t part) {
    return json_string_value(json_array_get(json_array_get(p->letters, letter), part));
}

static bool send_text(party *p, const char *topic, const char *text, bool is_expendable) {
    return p->cluster->send(p->cluster, topic, text, strlen(text), is_expendable);
}

static void letters_of_any_size_come_whole_and_in_order_across_topics(void **state) {
    const broker *b = *state;
    party *sender = party_join(b->url);
    party *reader = party_join(b->url);
    const char *topics[] = {"a", "frames.pond.1", "b-c_d"};
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        party_listen(reader, topics[i]);

    const size_t piece = 65536 - 256;
    const size_t sizes[] = {0, 1, piece - 1, piece, piece + 1, 7, 2 * piece, 3000000, 20};
    char *texts[100];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        texts[i] = make_noise(i < COUNT_OF(sizes) ? sizes[i] : i, (unsigned)i);
        assert_true(send_text(sender, topics[i % 3], texts[i], false));
    }
    party_leave(sender);
    AWAIT(reader, json_array_size(reader->letters) == COUNT_OF(texts));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(part_of(reader, i, 0), topics[i % 3]);
        assert_true(strcmp(part_of(reader, i, 1), texts[i]) == 0);
        free(texts[i]);
    }
    party_leave(reader);
}

static void only_the_topics_listened_to_are_heard(void **state) {
    party *p = party_join(((broker *)*state)->url);
    party_listen(p, "kept");
    party_listen(p, "kept");
    party_listen(p, "dropped");
    p->cluster->listen(p->cluster, "dropped", false);
    p->cluster->listen(p->cluster, ">", true);
    assert_false(send_text(p, "two words", "", false));
    send_text(p, "dropped", "no", false);
    send_text(p, "kept", "one", false);
    send_text(p, "kept", "two", false);
    AWAIT(p, json_array_size(p->letters) >= 2);
    assert_json(p->letters, "[['kept','one',0],['kept','two',0]]");
    party_leave(p);
}

// Returns whether the piece completes a letter, which must then be "abcd".
static bool add_piece(inbox *in, uint64_t sender, uint32_t serial, uint32_t offset) {
    letter_header header = {.sender = sender, .serial = serial, .size = 4, .offset = offset};
    char message[sizeof header + 2];
    memcpy(message, &header, sizeof header);
    memcpy(message + sizeof header, &"abcd"[offset], 2);
    arrival *letter = inbox_assemble(in, "subject", message, sizeof message);
    if (!letter)
        return false;
    assert_string_equal(letter->bytes.data, "abcd");
    arrival_destroy(letter);
    return true;
}

static void a_lost_piece_loses_its_letter_only(void **state) {
    (void)state;
    inbox in = {0};
    inbox_init(&in);
    assert_false(add_piece(&in, 1, 1, 0));
    assert_false(add_piece(&in, 2, 1, 0));
    assert_false(add_piece(&in, 1, 2, 2));
    assert_true(add_piece(&in, 2, 1, 2));
    assert_false(add_piece(&in, 1, 3, 0));
    assert_true(add_piece(&in, 1, 3, 2));
    inbox_clear(&in);
}

static void count_wake(void *count) {
    ++*(int *)count;
}

static void take_slowly(void *count, const char *topic, const void *bytes, size_t size) {
    (void)topic;
    assert_int_equal(size, 1);
    assert_int_equal(*(const char *)bytes, ++*(int *)count);
    for (double end = monitor_now() + 0.003; monitor_now() < end;) {
    }
}

static void do_nothing(void *context, const cluster_listener *listener) {
    (void)context;
    (void)listener;
}

static void a_backlog_of_letters_lets_the_loop_turn(void **state) {
    (void)state;
    inbox in = {0};
    inbox_init(&in);
    for (uint32_t serial = 1; serial <= 3; serial++) {
        struct {
            letter_header header;
            char body;
        } message = {{.serial = serial, .size = 1}, (char)serial};
        inbox_add_letter(&in, inbox_assemble(&in, "", (char *)&message, sizeof(letter_header) + 1));
    }
    int wakes = 0;
    int taken = 0;
    inbox_set_waker(&in, count_wake, &wakes);
    wakes = 0;
    const cluster_listener listener = {&taken, .take_letter = take_slowly};
    inbox_deliver(&in, &listener, do_nothing, NULL);
    assert_int_equal(taken, 1);
    for (; wakes > 0; wakes--)
        inbox_deliver(&in, &listener, do_nothing, NULL);
    assert_int_equal(taken, 3);
    inbox_clear(&in);
}

// That the loop's calls do not block shows in that this ends: the server is thawed only afterwards.
static void a_frozen_server_costs_bounded_memory_and_all_resumes(void **state) {
    broker *b = *state;
    party *p = party_join_as_node(b->url);
    party_listen(p, "before");
    broker_freeze(b);

    char *megabyte = make_noise(1 << 20, 1);
    int accepted = 0;
    for (int i = 0; i < 100; i++)
        accepted += send_text(p, "frames", megabyte, true);
    assert_in_range(accepted, 1, 60);
    assert_in_range(party_measure(p, "queued_bytes"), 0, 6 << 20);
    for (int i = 0; i < 200; i++)
        accepted += send_text(p, "replies", megabyte, false);
    assert_in_range(party_measure(p, "queued_bytes"), 0, 81 << 20);
    assert_true(party_measure(p, "dropped_letters_total") >= 300 - accepted);
    free(megabyte);

    AWAIT(p, !party_is_connected(p) && party_measure(p, "queued_bytes") == 0);
    AWAIT(p, p->tenure->standing(p->tenure) == LEASE_DOUBTFUL);
    assert_false(send_text(p, "before", "lost", false));
    p->cluster->listen(p->cluster, "during", true);

    broker_thaw(b);
    AWAIT(p, party_is_connected(p) && p->tenure->standing(p->tenure) == LEASE_HELD);
    assert_true(send_text(p, "before", "one", true));
    assert_true(send_text(p, "during", "two", true));
    AWAIT(p, json_array_size(p->letters) == 2);
    assert_json(p->letters, "[['before','one',0],['during','two',0]]");
    assert_true(party_measure(p, "reconnects_total") > 0);
    party_leave(p);
}

static void a_member_can_leave_while_the_server_is_frozen(void **state) {
    broker *b = *state;
    party *p = party_join_as_node(b->url);
    broker_freeze(b);
    char *large = make_noise(16 << 20, 1);
    assert_true(send_text(p, "replies", large, false));
    free(large);
    party_leave(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BROKER_TEST(letters_of_any_size_come_whole_and_in_order_across_topics),
        BROKER_TEST(only_the_topics_listened_to_are_heard),
        cmocka_unit_test(a_lost_piece_loses_its_letter_only),
        cmocka_unit_test(a_backlog_of_letters_lets_the_loop_turn),
        BROKER_TEST(a_frozen_server_costs_bounded_memory_and_all_resumes),
        BROKER_TEST(a_member_can_leave_while_the_server_is_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
