#include "tests/cluster/party.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TURN_NS = 20 * 1000 * 1000,
    MAX_IDLE_TURNS = 3000,
};

static void wake(void *context) {
    sem_post(&((party *)context)->wakes);
}

static void take_letter(void *context, const char *topic, const void *bytes, size_t size) {
    party *p = context;
    json_array_append_new(p->letters,
                          json_pack("[s, o, i]", topic, json_stringn_nocheck(bytes, size),
                                    (int)json_array_size(p->events)));
}

static void note_world(void *context, const char *world) {
    json_array_append_new(((party *)context)->noted, json_string(world));
}

static void take_event(void *context, uint64_t position, const json_t *event) {
    json_t *kept = json_deep_copy(event);
    json_object_set_new(kept, "position", json_integer((json_int_t)position));
    json_array_append_new(((party *)context)->events, kept);
}

static void print_line(void *context, log_level level, const char *line) {
    (void)context;
    (void)level;
    print_message("%s\n", line);
}

void party_poll(party *p, int *turns, const char *awaited) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + TURN_NS) / 1000000000;
    until.tv_nsec = (until.tv_nsec + TURN_NS) % 1000000000;
    if (sem_timedwait(&p->wakes, &until) != 0 && ++*turns > MAX_IDLE_TURNS)
        fail_msg("waited in vain for %s", awaited);
    while (sem_trywait(&p->wakes) == 0) {
    }
    p->cluster->poll(p->cluster,
                     &(cluster_listener){p, take_letter, note_world, take_event, print_line});
}

party *party_join(const char *url) {
    static const char *const webhooks[] = {"hook"};
    fault f;
    cluster *c =
        nats_cluster_open(&(nats_options){url, .webhooks = webhooks, .webhook_count = 1}, &f);
    if (!c) {
        fail_msg("%s", f.message);
        abort();
    }
    party *p = allocate(1, sizeof *p);
    *p = (party){c,
                 .letters = json_array(),
                 .events = json_array(),
                 .noted = json_array(),
                 .notes = json_object(),
                 .blobs = json_array()};
    sem_init(&p->wakes, 0, 0);
    c->set_waker(c, wake, p);
    party_poll(p, &(int){0}, "");
    return p;
}

void party_begin_tenure(party *p) {
    p->tenure = p->cluster->begin_tenure(p->cluster);
    AWAIT(p, p->tenure->standing(p->tenure) == LEASE_HELD);
}

void party_end_tenure(party *p) {
    p->cluster->end_tenure(p->cluster, p->tenure);
    p->tenure = NULL;
}

party *party_join_as_node(const char *url) {
    party *p = party_join(url);
    party_begin_tenure(p);
    return p;
}

party *party_join_as_owner(const broker *b, const char *world) {
    party *p = party_join_as_node(b->url);
    AWAIT(p, party_claim(p, world) == STATUS_OK);
    return p;
}

void party_leave(party *p) {
    nats_cluster_close(p->cluster);
    sem_destroy(&p->wakes);
    json_decref(p->letters);
    json_decref(p->events);
    json_decref(p->noted);
    json_decref(p->notes);
    json_decref(p->blobs);
    free(p);
}

void party_listen(party *p, const char *topic) {
    size_t count = json_array_size(p->letters);
    p->cluster->listen(p->cluster, topic, true);
    assert_true(p->cluster->send(p->cluster, topic, "", 0, false));
    AWAIT(p, json_array_size(p->letters) > count);
    json_array_remove(p->letters, count);
}

const json_t *party_see(const party *p, const char *world, const char *member) {
    return json_object_get(json_object_get(p->cluster->worlds, world), member);
}

bool party_is_connected(const party *p) {
    return p->cluster->check(p->cluster, &(fault){0});
}

json_int_t party_measure(const party *p, const char *figure) {
    json_t *figures = p->cluster->measure(p->cluster);
    json_int_t value;
    assert_int_equal(json_unpack(figures, "{s:I}", figure, &value), 0);
    json_decref(figures);
    return value;
}

static void take_note(void *context, const char *world, const char *name, const char *text) {
    (void)world;
    json_object_set_new(((party *)context)->notes, name, json_string(text));
}

static void take_blob(void *context, const char *name) {
    json_array_append_new(((party *)context)->blobs, json_string(name));
}

status party_claim(party *p, const char *world) {
    json_object_clear(p->notes);
    json_array_clear(p->blobs);
    fault f;
    return p->tenure->claim(p->tenure, world, take_note, take_blob, p, &f) ? STATUS_OK : f.status;
}

void party_release(party *p, const char *world) {
    AWAIT(p, p->tenure->release(p->tenure, world, &(fault){0}));
}

void party_revoke(const party *p, const broker *b) {
    char key[64];
    snprintf(key, sizeof key, "$KV.sluice.node.%s", p->tenure->id);
    json_decref(broker_ask(b, key, ""));
}

static store_write describe(store_action action, const char *world, const char *text) {
    store_write w = {.action = action, .record = {.bytes = text, .size = text ? strlen(text) : 0}};
    snprintf(w.world, sizeof w.world, "%s", world);
    return w;
}

store_write write_append(const char *world, store_log log, uint64_t number, const char *text) {
    store_write w = describe(text ? STORE_APPEND : STORE_TRIM, world, text);
    w.log = log;
    w.record.number = number;
    w.record.tick = 10 * number;
    return w;
}

store_write write_trim(const char *world, store_log log, uint64_t number) {
    return write_append(world, log, number, NULL);
}

store_write write_note(const char *world, const char *name, const char *text) {
    store_write w = describe(text ? STORE_NOTE : STORE_ERASE, world, text);
    snprintf(w.name, sizeof w.name, "%s", name);
    return w;
}

bool party_commit(party *p, store_write *writes, size_t count) {
    for (size_t i = 1; i < count; i++)
        writes[i - 1].next = &writes[i];
    data_store *store = p->tenure->store;
    return store->commit(store, writes, &(fault){0});
}

static bool take_record(void *context, const store_record *record) {
    assert_int_equal(record->tick, 10 * record->number);
    json_t *bytes = json_stringn_nocheck(record->bytes, record->size);
    return json_array_append_new(context, json_pack("[I, o]", (json_int_t)record->number, bytes)) ==
           0;
}

json_t *party_read_log(party *p, const char *world, store_log log, uint64_t after) {
    json_t *records = json_array();
    data_store *store = p->tenure->store;
    assert_true(store->read_log(store, world, log, after, take_record, records, &(fault){0}));
    return records;
}

char *make_noise(size_t length, unsigned seed) {
    char *text = allocate(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)('a' + rand_r(&seed) % 26);
    return text;
}

void assert_json(const json_t *actual, const char *expected) {
    char *text = json_dumps(actual, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
    assert_non_null(text);
    for (char *quote = text; (quote = strchr(quote, '"'));)
        *quote = '\'';
    assert_string_equal(text, expected);
    free(text);
}
