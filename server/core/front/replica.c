#include "server/core/front/replica.h"

#include <string.h>

#include "protocol/tree.h"
#include "server/core/audience.h"
#include "server/core/digest.h"
#include "server/core/front/mirror.h"
#include "server/core/remote/card.h"
#include "server/core/report.h"

static const char *const sections[] = {"params", "look", "play"};

// The scene

static void set_or_drop(json_t *map, const char *key, const json_t *value) {
    if (value)
        json_object_set(map, key, (json_t *)value);
    else
        json_object_del(map, key);
}

static bool set_scene(world *w, const json_t *document, const json_t *owners) {
    scene *sketch = json_is_object(document) ? scene_sketch(document, &(fault){0}) : NULL;
    if (!sketch)
        return false;
    edition *made = edition_create(sketch, NULL);
    json_object_update(made->owners, (json_t *)owners);
    bool is_other_kind = sketch->kind != world_scene(w)->kind;
    edition_destroy(w->state.finished);
    w->state.finished = made;
    if (is_other_kind)
        audience_forget_fields(w);
    return true;
}

static void edit_object(edition *e, const json_t *change) {
    const char *name = letter_text(change, "name");
    json_t *objects = json_object_get(e->scene->document, "objects");
    json_t *described = json_copy(json_object_get(change, "object"));
    const json_t *before = json_object_get(objects, name);
    if (letter_flag(change, "keeps_image"))
        json_object_set(described, image_asset.key, json_object_get(before, image_asset.key));
    if (letter_flag(change, "keeps_mesh"))
        json_object_set(described, mesh_asset.key, json_object_get(before, mesh_asset.key));
    set_or_drop(objects, name, described);
    set_or_drop(e->owners, name, json_object_get(change, "owner"));
    json_decref(described);
}

static bool edit_settings(world *w, const json_t *change) {
    const edition *e = w->state.finished;
    json_t *document = json_copy(e->scene->document);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        json_object_set(document, sections[i], json_object_get(change, sections[i]));
    json_object_update(document, json_object_get(change, "maps"));
    bool is_set = set_scene(w, document, e->owners);
    json_decref(document);
    return is_set;
}

static void begin_afresh(world *w, uint64_t epoch, uint64_t tick) {
    w->epoch = epoch;
    w->state.tick = tick;
    reception_forget(w);
    audience_begin_epoch(w);
}

static bool apply_change(world *w, const json_t *change) {
    const json_t *document = json_object_get(change, "scene");
    if (json_object_get(change, "paused"))
        w->pace.is_paused = letter_flag(change, "paused");
    if (document) {
        begin_afresh(w, tree_get_count(change, "epoch"), tree_get_count(change, "tick") - 1);
        return set_scene(w, document, json_object_get(change, "owners"));
    }
    if (json_object_get(change, "name"))
        edit_object(w->state.finished, change);
    else if (strcmp(letter_text(change, "op"), command_names[OP_SET]) == 0)
        return edit_settings(w, change);
    return true;
}

bool replica_take_change(world *w, const letter *l) {
    json_t *change = letter_map(l->head, "news");
    if (!change || !apply_change(w, change))
        return false;
    replica_take_standing(w, letter_map(l->head, "standing"));
    audience_announce(w, json_incref(change));
    return true;
}

void replica_take_standing(world *w, const json_t *stood) {
    if (!stood || tree_get_count(stood, "epoch") != w->epoch)
        return;
    w->origin = card_origin(stood);
    reception_note_tick(w, tree_get_count(stood, "tick"));
    w->pace.is_paused = letter_flag(stood, "paused");
    w->stopped = letter_read_fault(json_object_get(stood, "stopped"));
    const json_t *particles = tree_get(stood, "particles");
    w->found.stats.items[0] =
        (statistic){particles ? "particles" : NULL, json_number_value(particles), STAT_COUNT};
    audience_wake(w);
}

// What peers have missed, or what a failover has taken back

static void announce(world *w, command_op op, json_t *details) {
    json_object_set_new(details, "op", json_string(command_names[op]));
    audience_announce(w, report_change(w, NULL, NULL, details));
}

static bool differ(const json_t *a, const json_t *b, const char *key) {
    const json_t *in_a = json_object_get(a, key);
    const json_t *in_b = json_object_get(b, key);
    return (in_a || in_b) && (!in_a || !in_b || digest_tree(0, in_a) != digest_tree(0, in_b));
}

static void announce_objects(world *w, const json_t *old_objects, const json_t *old_owners) {
    const edition *e = w->state.finished;
    const json_t *objects = json_object_get(e->scene->document, "objects");
    const char *name;
    const json_t *described;
    TREE_FOR_EACH(old_objects, name, described) {
        if (!json_object_get(objects, name))
            announce(w, OP_REMOVE, json_pack("{s:s}", "name", name));
    }
    TREE_FOR_EACH(objects, name, described) {
        if (differ(old_objects, objects, name) || differ(old_owners, e->owners, name))
            announce(w, OP_PUT,
                     json_pack("{s:s, s:O, s:s*}", "name", name, "object", described, "owner",
                               edition_owner(e, name)));
    }
}

static void announce_settings(world *w, const json_t *old) {
    const json_t *document = world_scene(w)->document;
    json_t *details = json_object();
    json_t *maps = json_object();
    json_t *either = tree_merge(old, document);
    const char *key;
    const json_t *value;
    TREE_FOR_EACH(either, key, value) {
        if (strcmp(key, "objects") == 0 || !differ(old, document, key))
            continue;
        json_t *now = json_object_get(document, key);
        json_object_set(scene_is_map_key(key) ? maps : details, key, now ? now : json_null());
    }
    if (json_object_size(maps) > 0)
        json_object_set(details, "maps", maps);
    if (json_object_size(details) > 0)
        announce(w, OP_SET, json_incref(details));
    json_decref(either);
    json_decref(maps);
    json_decref(details);
}

typedef struct past {
    uint64_t epoch;
    bool was_paused;
    json_t *document;
    json_t *owners;
} past;

static void announce_differences(world *w, const past *told) {
    bool is_paused = w->pace.is_paused;
    if (told->epoch != w->epoch) {
        json_t *details = report_new_scene(w->state.finished);
        json_object_set_new(details, "paused", json_boolean(is_paused));
        announce(w, OP_RESET, details);
        return;
    }
    announce_objects(w, json_object_get(told->document, "objects"), told->owners);
    announce_settings(w, told->document);
    if (told->was_paused != is_paused)
        announce(w, is_paused ? OP_PAUSE : OP_RESUME, json_pack("{s:b}", "paused", is_paused));
}

// Events

static void skip_events_to(world *w, uint64_t last_seq) {
    if (last_seq == w->events.last_seq)
        return;
    audience_tell_gap(w, NULL, w->events.last_seq, last_seq + 1);
    event_log_clear(&w->events);
    w->events.last_seq = last_seq;
}

void replica_take_event(world *w, json_t *event) {
    uint64_t seq = tree_get_count(event, "seq");
    if (seq <= w->events.last_seq)
        return;
    skip_events_to(w, seq - 1);
    if (tree_get_count(event, "epoch") == w->epoch && json_object_get(event, "edge"))
        reception_note_tick(w, tree_get_count(event, "tick"));
    audience_publish_event(w, json_incref(event));
}

// They are the body, one on each line.
static void load_events(world *w, const letter *l) {
    for (letter line = letter_read(l->body, l->size); line.head;
         line = letter_read(line.body, line.size)) {
        replica_take_event(w, line.head);
        json_decref(line.head);
    }
    skip_events_to(w, tree_get_count(l->head, "seq"));
}

bool replica_load(world *w, const letter *l) {
    const edition *e = w->state.finished;
    past told = {w->epoch, w->pace.is_paused, json_incref(e->scene->document),
                 json_incref(e->owners)};
    const json_t *stood = json_object_get(l->head, "standing");
    bool is_read =
        set_scene(w, json_object_get(l->head, "scene"), json_object_get(l->head, "owners"));
    if (is_read) {
        begin_afresh(w, tree_get_count(stood, "epoch"), tree_get_count(stood, "tick"));
        replica_take_standing(w, stood);
        load_events(w, l);
    }
    if (is_read && w->mirror->is_loaded)
        announce_differences(w, &told);
    json_decref(told.document);
    json_decref(told.owners);
    return is_read;
}
