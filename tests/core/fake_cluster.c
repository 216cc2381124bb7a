#include "tests/core/fake_cluster.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/digest.h"
#include "server/core/front/front.h"
#include "server/core/node/claims.h"
#include "server/core/node/node.h"
#include "server/core/remote/card.h"

#define MEMBER_OF(pointer, part) ((fake_member *)((char *)(pointer)-offsetof(fake_member, part)))

double fake_cluster_random(fake_cluster *all) {
    all->random = digest_word(all->random, 1);
    return (double)(all->random >> 11) / 0x1p53;
}

// A tenure

static lease_standing find_standing(tenure *t) {
    const fake_member *m = MEMBER_OF(t, tenure);
    if (m->is_cut_off)
        return LEASE_DOUBTFUL;
    return json_object_get(m->all->nodes, t->id) ? LEASE_HELD : LEASE_LOST;
}

static bool check_lease(fake_member *m, fault *f) {
    return find_standing(&m->tenure) == LEASE_HELD || fail(f, STATUS_UNAVAILABLE, "it is fenced");
}

static void set_room(tenure *t, double room) {
    json_t *entry = json_object_get(MEMBER_OF(t, tenure)->all->nodes, t->id);
    json_object_set_new(entry, "room", json_real(room));
}

static json_t *edit_entry(fake_cluster *all, const char *name) {
    if (!json_object_get(all->worlds, name))
        json_object_set_new(all->worlds, name, json_object());
    json_object_set_new(all->changed_worlds, name, json_true());
    return json_object_get(all->worlds, name);
}

static bool claim(tenure *t, const char *name, note_reader *take_note, blob_lister *take_blob,
                  void *context, fault *f) {
    fake_member *m = MEMBER_OF(t, tenure);
    if (!check_lease(m, f))
        return false;
    m->all->claim_count++;
    if (card_owner(&m->base, name))
        return fail(f, STATUS_CONFLICT, "another node has it");
    json_object_set_new(edit_entry(m->all, name), "node", json_string(t->id));
    const char *key;
    const json_t *row;
    TREE_FOR_EACH(m->all->stored->notes, key, row) {
        if (strcmp(json_string_value(at(row, "0")), name) == 0)
            take_note(context, name, json_string_value(at(row, "1")),
                      json_string_value(at(row, "2")));
    }
    TREE_FOR_EACH(m->all->stored->blobs, key, row) {
        if (strncmp(key, name, strlen(name)) == 0 && key[strlen(name)] == '.')
            take_blob(context, key);
    }
    return true;
}

static bool release(tenure *t, const char *name, fault *f) {
    fake_member *m = MEMBER_OF(t, tenure);
    if (!check_lease(m, f))
        return false;
    // It is carried out all the same, as when only the answer is lost.
    if (strcmp(letter_text(json_object_get(m->all->worlds, name), "node"), t->id) == 0)
        json_object_del(edit_entry(m->all, name), "node");
    return !m->all->refuses_releases || fail(f, STATUS_UNAVAILABLE, "JetStream did not answer");
}

static data_store *shared_store(data_store *own) {
    return &MEMBER_OF(own, store)->all->stored->base;
}

static bool commit(data_store *own, const store_write *first, fault *f) {
    fake_member *m = MEMBER_OF(own, store);
    if (!check_lease(m, f) || !shared_store(own)->commit(shared_store(own), first, f))
        return false;
    for (const store_write *w = first; w; w = w->next) {
        assert_string_equal(card_owner(&m->base, w->world), m->tenure.id);
        if (strcmp(w->name, CARD_NOTE) != 0)
            continue;
        json_t *entry = edit_entry(m->all, w->world);
        json_object_del(entry, "card");
        if (w->action == STORE_NOTE)
            json_object_set_new(entry, "card",
                                json_loadb(w->record.bytes, w->record.size, 0, NULL));
    }
    return true;
}

static bool read_log(data_store *own, const char *name, store_log log, uint64_t after,
                     record_reader *take, void *context, fault *f) {
    return shared_store(own)->read_log(shared_store(own), name, log, after, take, context, f);
}

static bool put_blob(data_store *own, const char *name, const void *bytes, size_t size, fault *f) {
    return check_lease(MEMBER_OF(own, store), f) &&
           shared_store(own)->put_blob(shared_store(own), name, bytes, size, f);
}

static bool get_blob(data_store *own, const char *name, byte_buffer *bytes, fault *f) {
    return shared_store(own)->get_blob(shared_store(own), name, bytes, f);
}

static void erase_blob(data_store *own, const char *name) {
    shared_store(own)->erase_blob(shared_store(own), name);
}

static tenure *begin_tenure(cluster *c) {
    fake_member *m = (fake_member *)c;
    m->store = (data_store){commit, read_log, NULL, put_blob, get_blob, NULL, erase_blob};
    m->tenure = (tenure){"", &m->store, find_standing, set_room, claim, release};
    snprintf(m->tenure.id, sizeof m->tenure.id, "node%d", ++m->all->tenure_count);
    json_object_set_new(c->nodes, m->tenure.id, json_object());
    return &m->tenure;
}

static void end_tenure(cluster *c, tenure *t) {
    json_object_del(c->nodes, t->id);
}

void fake_node_revoke(fake_member *node) {
    end_tenure(&node->base, &node->tenure);
}

// Letters

static bool check(cluster *c, fault *f) {
    return !((fake_member *)c)->is_cut_off || fail(f, STATUS_UNAVAILABLE, "NATS is away");
}

static bool send_letter(cluster *c, const char *to, const void *bytes, size_t size,
                        bool is_expendable) {
    (void)is_expendable;
    fake_member *m = (fake_member *)c;
    size_t most_bytes = m->all->most_queued_bytes;
    if (m->is_cut_off || size > c->most_letter_bytes ||
        (most_bytes > 0 && m->all->queued_bytes + size > most_bytes))
        return false;
    m->all->queued_bytes += size;
    m->sent_count++;
    m->sent_bytes += size;
    json_array_append_new(m->all->letters,
                          json_pack("[s, o]", to, json_stringn_nocheck(bytes, size)));
    return true;
}

static void listen_to(cluster *c, const char *source, bool is_wanted) {
    json_t *topics = ((fake_member *)c)->topics;
    assert_int_equal(json_object_get(topics, source) == NULL, is_wanted);
    if (is_wanted)
        json_object_set_new(topics, source, json_true());
    else
        json_object_del(topics, source);
}

static size_t choose(fake_cluster *all, size_t count) {
    return (size_t)((double)count * fake_cluster_random(all));
}

static void garble_map(fake_cluster *all, json_t *map) {
    static const char *const others[] = {"-1", "7", "\"text\"", "[1]", "{}", "null", ""};
    void *member = json_object_iter(map);
    for (size_t skipped = choose(all, json_object_size(map)); skipped > 0; skipped--)
        member = json_object_iter_next(map, member);
    json_t *value = json_object_iter_value(member);
    json_t *inner = json_is_array(value) ? json_array_get(value, 0) : value;
    if (json_object_size(inner) > 0 && choose(all, 2) == 0) {
        garble_map(all, inner);
        return;
    }
    json_t *other = json_loads(others[choose(all, COUNT_OF(others))], JSON_DECODE_ANY, NULL);
    if (other)
        json_object_iter_set_new(map, member, other);
    else
        json_object_del(map, json_object_iter_key(member));
}

static void garble(fake_cluster *all, letter *l) {
    static const char *const addressing[] = {"from", "tether", "n", "world", "tap", "type"};
    if (l->size > 0 && choose(all, 4) == 0) {
        l->size = choose(all, l->size);
        return;
    }
    // Without these it would only be lost.
    json_t *kept = json_object();
    for (size_t i = 0; i < COUNT_OF(addressing); i++) {
        json_object_set(kept, addressing[i], json_object_get(l->head, addressing[i]));
        json_object_del(l->head, addressing[i]);
    }
    if (json_object_size(l->head) > 0)
        garble_map(all, l->head);
    json_object_update_new(l->head, kept);
}

static bool is_lost(fake_cluster *all, const char *to) {
    return (all->lost_topic && strcmp(strrchr(to, '.') + 1, all->lost_topic) == 0) ||
           fake_cluster_random(all) < all->loss;
}

static void deliver(fake_member *m, json_t *sent) {
    const char *to = json_string_value(at(sent, "0"));
    if (!m->hub || m->is_cut_off || !json_object_get(m->topics, to) || is_lost(m->all, to))
        return;
    if (m->is_lagging) {
        json_array_append(m->delayed, sent);
        return;
    }
    letter l = letter_read(json_string_value(at(sent, "1")), json_string_length(at(sent, "1")));
    assert_non_null(l.head);
    if (m->all->garbling > 0 && fake_cluster_random(m->all) < m->all->garbling)
        garble(m->all, &l);
    (hub_is_front(m->hub) ? front_take_letter : node_take_letter)(m->hub, &l);
    json_decref(l.head);
}

static void deliver_delayed(fake_member *m) {
    if (m->is_lagging)
        return;
    for (size_t i = 0; i < json_array_size(m->delayed); i++)
        deliver(m, json_array_get(m->delayed, i));
    json_array_clear(m->delayed);
}

static void tell_of_directory(fake_cluster *all, fake_member *m) {
    const char *name;
    const json_t *value;
    TREE_FOR_EACH(all->changed_worlds, name, value) {
        if (m->hub && hub_is_front(m->hub))
            front_note_world(m->hub, name);
    }
}

static void tend_node(fake_member *m) {
    if (!m->hub->is_closing && node_has_lost_lease(m->hub))
        hub_close(m->hub);
    if (!hub_is_closed(m->hub))
        return;
    bool is_renewed = node_has_lost_lease(m->hub);
    if (!is_renewed)
        hub_destroy(m->hub);
    m->hub = is_renewed ? node_renew(m->hub) : NULL;
}

static double advance_members(void *context) {
    fake_cluster *all = context;
    for (;;) {
        double next = INFINITY;
        for (fake_member *m = all->members; m < all->members + all->member_count; m++) {
            tell_of_directory(all, m);
            deliver_delayed(m);
            if (m->hub && !hub_is_front(m->hub))
                tend_node(m);
            next = m->hub ? fmin(next, hub_advance(m->hub)) : next;
        }
        json_object_clear(all->changed_worlds);
        if (json_array_size(all->letters) == 0)
            return next;
        json_t *letters = all->letters;
        all->letters = json_array();
        all->queued_bytes = 0;
        for (size_t i = 0; i < json_array_size(letters); i++)
            for (size_t k = 0; k < all->member_count; k++)
                deliver(&all->members[k], json_array_get(letters, i));
        json_decref(letters);
    }
}

// Members

static fake_member *add_member(fake_cluster *all) {
    assert_true(all->member_count < MOST_MEMBERS);
    fake_member *m = &all->members[all->member_count++];
    m->base = (cluster){all->nodes,
                        all->worlds,
                        .check = check,
                        .most_letter_bytes = 64 << 20,
                        .send = send_letter,
                        .listen = listen_to,
                        .begin_tenure = begin_tenure,
                        .end_tenure = end_tenure};
    m->all = all;
    m->topics = json_object();
    m->delayed = json_array();
    return m;
}

fake_member *fake_cluster_add_front(fake_cluster *all) {
    fake_member *m = add_member(all);
    hub_options options = all->rig->hub->options;
    options.device = NULL;
    m->hub = front_create(&options, &m->base, (char[]){'f', (char)('0' + all->member_count), 0});
    return m;
}

static void echo_question(void *context, question *q, const letter *l) {
    byte_buffer body = {0};
    byte_buffer_append(&body, l->body, l->size);
    question_answer(q, json_pack("{s:s}", "node", ((fake_member *)context)->tenure.id), body);
}

fake_member *fake_cluster_add_node(fake_cluster *all) {
    fake_member *m = add_member(all);
    hub_options options = all->rig->hub->options;
    options.device = all->rig->device;
    m->hub = node_create(&options, &m->base, (examiner){echo_question, m});
    rig_settle(all->rig);
    return m;
}

static void expect_claim(void *context, const fault *f) {
    (void)context;
    assert_null(f);
}

void fake_node_create(fake_member *node, const char *name, const char *text, bool is_paused) {
    rig *r = node->all->rig;
    claims_obtain(node->hub, name, expect_claim, NULL);
    rig_settle(r);
    ticket t;
    world_options options = {.paused = is_paused, .replace = true, .skips_description = true};
    hub_create_world(node->hub, NULL, name, rig_scene(r, text), &options, rig_responder(&t));
    rig_settle(r);
    assert_ok(r, rig_keep(r, t.body));
    claims_drop(node->hub, name);
}

fake_member *fake_cluster_owner(fake_cluster *all) {
    const char *id = card_owner(&all->members[0].base, "w");
    for (fake_member *m = all->members; id && m < all->members + all->member_count; m++)
        if (strcmp(m->tenure.id, id) == 0)
            return m;
    return NULL;
}

world *fake_cluster_world(fake_cluster *all) {
    fake_member *owner = fake_cluster_owner(all);
    assert_non_null(owner);
    world *w = hub_find_world(owner->hub, "w");
    assert_non_null(w);
    return w;
}

fake_cluster *fake_cluster_create(rig *r) {
    fake_cluster *all = allocate(1, sizeof *all);
    *all = (fake_cluster){r,
                          fake_store_create(NULL),
                          json_object(),
                          json_object(),
                          json_array(),
                          .changed_worlds = json_object()};
    hub *front = fake_cluster_add_front(all)->hub;
    hub_close(r->hub);
    hub_destroy(r->hub);
    r->hub = front;
    r->advance_others = advance_members;
    r->others = all;
    return all;
}

void fake_cluster_destroy(fake_cluster *all) {
    rig *r = all->rig;
    all->loss = all->garbling = 0;
    for (size_t i = 0; i < r->client_count; i++)
        client_leave(&r->clients[i]);
    for (fake_member *m = all->members; m < all->members + all->member_count; m++) {
        m->is_cut_off = false;
        if (m->hub && !hub_is_front(m->hub) && node_has_lost_lease(m->hub))
            rig_wait(r, 1);
    }
    for (fake_member *m = all->members; m < all->members + all->member_count; m++)
        if (m->hub)
            hub_close(m->hub);
    rig_wait(r, 2);
    for (fake_member *m = all->members; m < all->members + all->member_count; m++) {
        assert_true(!m->hub || hub_is_closed(m->hub));
        hub_destroy(m->hub);
        json_decref(m->topics);
        json_decref(m->delayed);
    }
    r->hub = NULL;
    r->advance_others = NULL;
    fake_store_destroy(all->stored);
    json_decref(all->nodes);
    json_decref(all->worlds);
    json_decref(all->letters);
    json_decref(all->changed_worlds);
    free(all);
}
