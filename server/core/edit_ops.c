#include "server/core/edit_ops.h"

#include "server/core/hub_private.h"
#include "server/core/permit.h"

static edition *draft_of(transaction *t) {
    if (!t->draft)
        t->draft =
            t->has_reset ? edition_copy(t->world->base->origin) : state_draft(&t->world->state);
    return t->draft;
}

static const album *decoded_assets(const transaction *t) {
    return t->from->assets ? &t->from->assets->decoded : NULL;
}

// An asset may be megabytes, and everyone has it unless this command brought it.
static void leave_out(json_t *details, const char *key, const char *flag) {
    json_t *described = json_object_get(details, "object");
    if (!json_object_get(described, key))
        return;
    described = json_copy(described);
    json_object_del(described, key);
    json_object_set_new(details, "object", described);
    json_object_set_new(details, flag, json_true());
}

// Returns the details, which stay the action's.
static json_t *announce_object(action *a, const edition *e, const char *name) {
    json_t *details = json_pack("{s:s, s:O, s:s*}", "name", name, "object",
                                scene_description(e->scene, name), "owner", edition_owner(e, name));
    if (!assets_are_in(a->command.message)) {
        leave_out(details, image_asset.key, "keeps_image");
        leave_out(details, mesh_asset.key, "keeps_mesh");
    }
    action_announce(a, details);
    return details;
}

bool stage_valve(transaction *t, action *a, fault *f) {
    const valve_args *args = &a->command.valve;
    const edition *before = transaction_edition(t);
    if (!scene_require(before->scene, args->name, f) ||
        !permit_valve(t->from->caller, before, args->name, f) ||
        !scene_set_opening(draft_of(t)->scene, args->name, args->opening, f))
        return false;
    announce_object(a, t->draft, args->name);
    return true;
}

bool stage_put(transaction *t, action *a, fault *f) {
    const put_args *args = &a->command.put;
    const caller *who = t->from->caller;
    double cells = scene_most_solved_cells(transaction_edition(t)->scene);
    if (!permit_put(who, transaction_edition(t), args->name, f) ||
        !edition_put(draft_of(t), who, args->name, args->object, decoded_assets(t), f) ||
        !permit_object(who, t->draft->scene, NULL, scene_find(t->draft->scene, args->name), f) ||
        !permit_pipework(who, t->draft->scene, cells, f))
        return false;
    announce_object(a, t->draft, args->name);
    return true;
}

bool stage_move(transaction *t, action *a, fault *f) {
    move_args *args = &a->command.move;
    const caller *who = t->from->caller;
    args->top_speed = permit_top_speed(who, transaction_edition(t)->scene);
    const object *found = scene_require(transaction_edition(t)->scene, args->name, f);
    if (!found || !permit_moving(who, transaction_edition(t), found, f))
        return false;
    object before = *found;
    if (!scene_move(draft_of(t)->scene, args, f) ||
        !permit_move(who, t->draft->scene, &before, scene_find(t->draft->scene, args->name), f))
        return false;
    json_t *details = announce_object(a, t->draft, args->name);
    json_object_set_new(details, "seconds", json_real(args->seconds));
    return true;
}

static bool set_object(transaction *t, action *a, fault *f) {
    const set_args *args = &a->command.set;
    const caller *who = t->from->caller;
    const object *found = scene_require(transaction_edition(t)->scene, args->name, f);
    if (!found || !permit_set(who, transaction_edition(t), args->name, f))
        return false;
    object before = *found;
    double cells = scene_most_solved_cells(transaction_edition(t)->scene);
    if (!edition_set(draft_of(t), who, args->name, args->values, decoded_assets(t), f) ||
        !permit_object(who, t->draft->scene, &before, scene_find(t->draft->scene, args->name), f) ||
        !permit_pipework(who, t->draft->scene, cells, f))
        return false;
    announce_object(a, t->draft, args->name);
    return true;
}

static bool set_section(transaction *t, const char *section, const json_t *values, json_t *details,
                        fault *f) {
    if (!values)
        return true;
    if (!scene_set_section(draft_of(t)->scene, section, values, f))
        return false;
    json_object_set(details, section, json_object_get(t->draft->scene->document, section));
    return true;
}

static bool set_maps(transaction *t, const json_t *maps, json_t *details, fault *f) {
    if (!maps)
        return true;
    json_object_set(details, "maps", (json_t *)maps);
    return scene_set_maps(draft_of(t)->scene, maps, decoded_assets(t), f);
}

bool stage_set(transaction *t, action *a, fault *f) {
    const set_args *args = &a->command.set;
    if (args->name)
        return set_object(t, a, f);
    json_t *details = json_object();
    action_announce(a, details);
    return set_section(t, "params", args->params, details, f) &&
           set_section(t, "look", args->look, details, f) &&
           set_section(t, "play", args->play, details, f) && set_maps(t, args->maps, details, f);
}

static bool remove_object(transaction *t, action *a, const char *name, fault *f) {
    json_t *details = json_pack("{s:s}", "name", name);
    action_announce(a, details);
    // `name` may lie in the very object that goes.
    return edition_remove(draft_of(t), json_string_value(json_object_get(details, "name")), f);
}

// What refers to an object goes before it. The last pass fails on any that others still need.
static bool remove_owned(transaction *t, action *a, fault *f) {
    for (bool is_stuck = false;;) {
        size_t count_before = transaction_edition(t)->scene->object_count;
        for (size_t i = count_before; i-- > 0;) {
            const edition *e = transaction_edition(t);
            const object *o = &e->scene->objects[i];
            if (edition_is_owner(e, o->name, a->command.remove.owner) &&
                (is_stuck || !scene_find_user(e->scene, o)) && !remove_object(t, a, o->name, f))
                return false;
        }
        if (is_stuck)
            return true;
        is_stuck = transaction_edition(t)->scene->object_count == count_before;
    }
}

bool stage_remove(transaction *t, action *a, fault *f) {
    const remove_args *args = &a->command.remove;
    const edition *before = transaction_edition(t);
    if (args->name && !scene_require(before->scene, args->name, f))
        return false;
    if (!permit_remove(t->from->caller, before, args, f))
        return false;
    if (args->name)
        return remove_object(t, a, args->name, f);
    return remove_owned(t, a, f);
}
