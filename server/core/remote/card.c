#include "server/core/remote/card.h"

#include "protocol/tree.h"
#include "server/core/remote/letter.h"
#include "server/core/world.h"

// No edit changes these, and they leave out whatever is large.
static json_t *describe_settings(const scene *s) {
    json_t *settings = json_object();
    const char *key;
    json_t *value;
    TREE_FOR_EACH(s->document, key, value) {
        if (!json_is_object(value) && !scene_is_map_key(key))
            json_object_set(settings, key, value);
    }
    return settings;
}

json_t *card_describe(const world *w) {
    return json_pack("{s:o, s:i, s:o}", "sketch", describe_settings(world_scene(w)), "origin",
                     (int)w->origin, "kicks", json_copy(w->kicks));
}

const json_t *card_find(const cluster *c, const char *world_name) {
    return tree_get(json_object_get(c->worlds, world_name), "card");
}

world_origin card_origin(const json_t *card) {
    uint64_t origin = tree_get_count(card, "origin");
    return origin <= ORIGIN_DEMO ? (world_origin)origin : ORIGIN_CLIENT;
}

const char *card_owner(const cluster *c, const char *world_name) {
    const char *id = letter_text(json_object_get(c->worlds, world_name), "node");
    return json_object_get(c->nodes, id) ? id : NULL;
}

double card_room(const cluster *c, const char *node_id) {
    return letter_real(json_object_get(c->nodes, node_id), "room");
}
