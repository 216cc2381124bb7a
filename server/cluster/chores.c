#include "server/cluster/chores.h"

#include <string.h>

#include "protocol/tree.h"
#include "server/cluster/names.h"

static const double round_seconds = 1;
static const double stray_seconds = 2;

// A claim that failed may have left this node's name on an entry. A node that died while it made
// or deleted a world leaves one without a card, which nobody would adopt.
static void free_strays(nats_tenure *t) {
    directory *d = &t->cluster->directory;
    json_t *worlds = directory_list(d, WORLD_KEYS, stray_seconds);
    const char *key;
    json_t *listed;
    json_object_foreach(worlds, key, listed) {
        const json_t *value = json_object_get(listed, "value");
        const char *holder = entry_holder(value);
        if (strcmp(holder, t->tenure.id) == 0 ||
            (!json_object_get(value, "card") &&
             !directory_has(d, layout_name(NODE_KEYS, holder).text)))
            names_free_stray(t, layout_rest(WORLD_KEYS, key), tree_get_count(listed, "revision"));
    }
    json_decref(worlds);
}

static void purge_markers(directory *d, jetstream *js) {
    json_t *markers = directory_take_stale_markers(d);
    const char *key;
    json_t *marker;
    json_object_foreach(markers, key, marker) {
        jetstream_purge(js, DIRECTORY_STREAM, key, tree_get_count(marker, "revision") + 1);
    }
    json_decref(markers);
}

void *chores_run(void *context) {
    nats_tenure *t = context;
    while (lease_sleep(&t->lease, monitor_now() + round_seconds)) {
        free_strays(t);
        monitor_enter(&t->claiming);
        purge_markers(&t->cluster->directory, &t->for_claims);
        monitor_leave(&t->claiming);
    }
    return NULL;
}
