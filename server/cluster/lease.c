#include "server/cluster/lease.h"

#include <math.h>
#include <string.h>

#include "protocol/tree.h"
#include "protocol/wire.h"
#include "server/cluster/news.h"

enum {
    // Time is counted in the watcher's own renewals, so none passes while NATS is away. The first
    // may come at once, so these span `term_seconds`.
    RENEWALS_TO_REVOKE = 9,
    ECHO_TIMEOUT_MS = 500,
};

static const double renewal_seconds = 0.25;
static const double term_seconds = 2;
static const double election_seconds = 12;
static const double parting_seconds = 1;
static const double slight_room = 1.0 / 512;

void lease_init(lease *l, nats_cluster *nc, const char *id) {
    *l = (lease){
        .cluster = nc,
        .id = id,
        .js = {.connection = nc->for_records},
        .entry.key = layout_name(NODE_KEYS, id),
        .silences = json_object(),
    };
    monitor_init(&l->monitor);
}

void lease_clear(lease *l) {
    jetstream_clear(&l->js);
    json_decref(l->silences);
    monitor_clear(&l->monitor);
}

lease_standing lease_read_standing(const lease *l) {
    if (l->is_over)
        return LEASE_LOST;
    return monitor_now() < l->held_until ? LEASE_HELD : LEASE_DOUBTFUL;
}

bool lease_check(const lease *l, fault *f) {
    return !l->is_over || fail(f, STATUS_UNAVAILABLE, "the node has lost its lease");
}

void lease_end(lease *l, const char *cause) {
    monitor_enter(&l->monitor);
    if (!atomic_exchange(&l->is_over, true) && cause)
        inbox_log(&l->cluster->inbox, LOG_WARNING, cause);
    monitor_leave_changed(&l->monitor);
}

bool lease_sleep(lease *l, double until) {
    monitor_enter(&l->monitor);
    while (!l->is_over && monitor_wait(&l->monitor, until)) {
    }
    monitor_leave(&l->monitor);
    return !l->is_over;
}

static json_t *describe(lease *l) {
    monitor_enter(&l->monitor);
    json_t *value =
        json_pack("{s:s, s:f, s:I}", "node", l->id, "room", l->room, "turn", (json_int_t)l->turn);
    monitor_leave(&l->monitor);
    return value;
}

void lease_set_room(lease *l, double room) {
    monitor_enter(&l->monitor);
    l->turn += room != l->room;
    l->room = room;
    bool is_news = fabs(room - l->told_room) >= slight_room;
    if (is_news)
        l->told_room = room;
    monitor_leave(&l->monitor);
    if (!is_news)
        return;
    json_t *value = describe(l);
    byte_buffer text = {0};
    wire_write(WIRE_JSON, value, &text);
    news_tell(l->cluster, 0, l->entry.key.text, text.data, text.length);
    byte_buffer_clear(&text);
    json_decref(value);
}

// Only at that revision, so a renewal that gets there first saves it.
static void revoke_lease(lease *l, const char *key, uint64_t revision) {
    entry silent = {layout_name(key, ""), revision};
    if (!entry_write(l->cluster, &l->js, &silent, l->id, NULL, &(fault){0}))
        return;
    char line[SUBJECT_SIZE];
    snprintf(line, sizeof line, "node %.64s is silent, so its lease is revoked",
             layout_rest(NODE_KEYS, key));
    inbox_log(&l->cluster->inbox, LOG_WARNING, line);
}

static void watch_others(lease *l) {
    json_t *nodes = directory_list(&l->cluster->directory, NODE_KEYS, 0);
    json_object_del(nodes, l->entry.key.text);
    json_t *silences = json_object();
    const char *key;
    json_t *node;
    json_object_foreach(nodes, key, node) {
        json_int_t revision = (json_int_t)tree_get_count(node, "revision");
        const json_t *before = json_object_get(l->silences, key);
        bool is_silent = json_integer_value(json_array_get(before, 0)) == revision;
        json_int_t renewals = is_silent ? json_integer_value(json_array_get(before, 1)) + 1 : 1;
        json_object_set_new(silences, key, json_pack("[I, I]", revision, renewals));
        if (renewals >= RENEWALS_TO_REVOKE)
            revoke_lease(l, key, (uint64_t)revision);
    }
    json_decref(l->silences);
    l->silences = silences;
    json_decref(nodes);
}

// While JetStream elects a leader, nobody can revoke the lease. A term that has run out is not
// extended, since the process may have been stopped meanwhile.
static void extend_by_echo(lease *l) {
    double asked_time = monitor_now();
    if (asked_time < l->held_until && connection_is_up(l->js.connection) &&
        natsConnection_FlushTimeout(l->js.connection, ECHO_TIMEOUT_MS) == NATS_OK)
        l->held_until = fmin(asked_time + term_seconds, l->renewed_time + election_seconds);
}

static bool renew(lease *l) {
    double asked_time = monitor_now();
    json_t *value = describe(l);
    fault f;
    bool is_renewed = entry_write(l->cluster, &l->js, &l->entry, l->id, value, &f);
    json_decref(value);
    if (is_renewed) {
        l->renewed_time = asked_time;
        l->held_until = asked_time + term_seconds;
    } else if (f.status == STATUS_CONFLICT) {
        lease_end(l, "another node has revoked this node's lease");
    } else {
        extend_by_echo(l);
    }
    return is_renewed;
}

void lease_keep(lease *l) {
    lease_standing told = LEASE_DOUBTFUL;
    double start_time;
    do {
        start_time = monitor_now();
        bool has_lapsed = told != lease_read_standing(l);
        bool is_renewed = renew(l);
        lease_standing standing = lease_read_standing(l);
        if (has_lapsed || standing != told)
            inbox_wake(&l->cluster->inbox);
        told = standing;
        if (is_renewed)
            watch_others(l);
    } while (lease_sleep(l, start_time + renewal_seconds));
}

void lease_give_up(lease *l) {
    jetstream_allow(&l->js, parting_seconds);
    entry_write(l->cluster, &l->js, &l->entry, l->id, NULL, &(fault){0});
}
