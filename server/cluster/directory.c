#include "server/cluster/directory.h"

#include "protocol/tree.h"
#include "server/cluster/layout.h"

static const double marker_seconds = 2 * TAIL_ABSENCE_SECONDS;

void directory_init(directory *d, inbox *in) {
    *d = (directory){in, .entries = json_object(), .markers = json_object(),
                     .changes = json_object()};
    monitor_init(&d->monitor);
}

void directory_clear(directory *d) {
    json_decref(d->entries);
    json_decref(d->markers);
    json_decref(d->changes);
    monitor_clear(&d->monitor);
}

static double time_of(const json_t *entry, const char *which) {
    return json_real_value(json_object_get(entry, which));
}

static json_t *value_of(const directory *d, const char *key) {
    return json_object_get(json_object_get(d->entries, key), "value");
}

// A value is shared between threads, so it is replaced and never altered.
static void note_change(directory *d, const char *key, json_t *value) {
    if (json_equal(value_of(d, key), value) || layout_rest(WEBHOOK_KEYS, key))
        return;
    json_object_set(d->changes, key, value ? value : json_null());
    inbox_wake(d->inbox);
}

static json_t *take_markers(directory *d, double seconds) {
    json_t *taken = json_object();
    for (void *oldest; (oldest = json_object_iter(d->markers));) {
        json_t *marker = json_object_iter_value(oldest);
        if (monitor_now() < time_of(marker, "since") + seconds)
            break;
        json_object_set(taken, json_object_iter_key(oldest), marker);
        json_object_del(d->markers, json_object_iter_key(oldest));
    }
    return taken;
}

static void take(void *context, uint64_t revision, const char *key, const char *text, size_t size) {
    directory *d = context;
    json_t *value = size > 0 ? json_loadb(text, size, 0, NULL) : NULL;
    double now = monitor_now();
    json_t *entry =
        json_pack("{s:I, s:f, s:f}", "revision", (json_int_t)revision, "since", now, "seen", now);
    monitor_enter(&d->monitor);
    json_t *known = value_of(d, key);
    if (value && tree_get_count(known, "turn") > tree_get_count(value, "turn")) {
        json_decref(value);
        value = json_incref(known);
    }
    if (value || known)
        note_change(d, key, value);
    json_object_del(value ? d->markers : d->entries, key);
    if (value)
        json_object_set_new(entry, "value", value);
    json_object_set_new(value ? d->entries : d->markers, key, entry);
    // Only nodes purge them, so a relay must let go of them by itself.
    json_decref(take_markers(d, 2 * marker_seconds));
    monitor_leave(&d->monitor);
}

static void forget(void *context, double time) {
    directory *d = context;
    monitor_enter(&d->monitor);
    const char *key;
    json_t *entry;
    void *next;
    json_object_foreach_safe(d->entries, next, key, entry) {
        if (time_of(entry, "seen") < time) {
            note_change(d, key, NULL);
            json_object_del(d->entries, key);
        }
    }
    monitor_leave(&d->monitor);
}

tail_reader directory_reader(directory *d) {
    return (tail_reader){d, take, forget};
}

void directory_take_room(directory *d, const char *key, const char *text, size_t size) {
    json_t *value = json_loadb(text, size, 0, NULL);
    monitor_enter(&d->monitor);
    const json_t *known = value_of(d, key);
    if (known && tree_get_count(value, "turn") > tree_get_count(known, "turn")) {
        note_change(d, key, value);
        json_object_set(json_object_get(d->entries, key), "value", value);
    }
    monitor_leave(&d->monitor);
    json_decref(value);
}

static void show(json_t *shown, const char *name, json_t *value) {
    if (json_is_null(value))
        json_object_del(shown, name);
    else
        json_object_set(shown, name, value);
}

void directory_deliver(directory *d, cluster *c, const cluster_listener *listener) {
    monitor_enter(&d->monitor);
    json_t *changes = json_object_size(d->changes) > 0 ? d->changes : NULL;
    if (changes)
        d->changes = json_object();
    monitor_leave(&d->monitor);

    const char *key;
    json_t *value;
    json_object_foreach(changes, key, value) {
        if (layout_rest(NODE_KEYS, key))
            show(c->nodes, layout_rest(NODE_KEYS, key), value);
        if (layout_rest(WORLD_KEYS, key))
            show(c->worlds, layout_rest(WORLD_KEYS, key), value);
    }
    json_object_foreach(changes, key, value) {
        if (layout_rest(WORLD_KEYS, key))
            listener->note_world(listener->context, layout_rest(WORLD_KEYS, key));
    }
    json_decref(changes);
}

bool directory_has(directory *d, const char *key) {
    monitor_enter(&d->monitor);
    bool is_there = value_of(d, key) != NULL;
    monitor_leave(&d->monitor);
    return is_there;
}

json_t *directory_list(directory *d, const char *prefix, double seconds) {
    json_t *listed = json_object();
    double latest_time = monitor_now() - seconds;
    monitor_enter(&d->monitor);
    const char *key;
    json_t *entry;
    json_object_foreach(d->entries, key, entry) {
        if (layout_rest(prefix, key) && time_of(entry, "since") <= latest_time)
            json_object_set_new(listed, key, json_copy(entry));
    }
    monitor_leave(&d->monitor);
    return listed;
}

json_t *directory_take_stale_markers(directory *d) {
    monitor_enter(&d->monitor);
    json_t *stale = take_markers(d, marker_seconds);
    monitor_leave(&d->monitor);
    return stale;
}
