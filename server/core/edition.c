#include "server/core/edition.h"

#include <stdlib.h>
#include <string.h>

#include "server/core/author.h"

static void set_author(edition *e, const char *name, const caller *who) {
    if (who && scene_find(e->scene, name)->type == OBJECT_TRIGGER)
        json_object_set_new(e->authors, name, author_write(who));
    else
        json_object_del(e->authors, name);
}

edition *edition_create(scene *description, const caller *creator) {
    edition *e = allocate(1, sizeof *e);
    e->scene = description;
    e->owners = json_object();
    e->authors = json_object();
    e->renewed = json_object();
    for (size_t i = 0; i < description->object_count; i++)
        set_author(e, description->objects[i].name, creator);
    return e;
}

edition *edition_copy(const edition *e) {
    edition *copy = allocate(1, sizeof *copy);
    copy->scene = scene_copy(e->scene);
    copy->owners = json_copy(e->owners);
    copy->authors = json_copy(e->authors);
    copy->renewed = json_copy(e->renewed);
    return copy;
}

void edition_destroy(edition *e) {
    if (!e)
        return;
    scene_destroy(e->scene);
    json_decref(e->owners);
    json_decref(e->authors);
    json_decref(e->renewed);
    free(e);
}

const char *edition_owner(const edition *e, const char *name) {
    return json_string_value(json_object_get(e->owners, name));
}

bool edition_is_owner(const edition *e, const char *name, const char *player) {
    const char *owner = edition_owner(e, name);
    return owner && strcmp(owner, player) == 0;
}

size_t edition_count_owned(const edition *e, const char *player) {
    size_t count = 0;
    const char *name;
    const json_t *owner;
    TREE_FOR_EACH(e->owners, name, owner) {
        count += strcmp(json_string_value(owner), player) == 0;
    }
    return count;
}

bool edition_put(edition *e, const caller *who, const char *name, const json_t *description,
                 const album *decoded, fault *f) {
    if (!scene_put_decoded(e->scene, name, description, decoded, f))
        return false;
    if (who)
        json_object_set_new(e->owners, name, json_string(who->player));
    else
        json_object_del(e->owners, name);
    set_author(e, name, who);
    json_object_set_new(e->renewed, name, json_true());
    return true;
}

bool edition_set(edition *e, const caller *who, const char *name, const json_t *values,
                 const album *decoded, fault *f) {
    if (!scene_set_decoded(e->scene, name, values, decoded, f))
        return false;
    // A player who can move a threshold can fire the trigger at will, so it keeps no greater
    // rights. An admin who moves one has not vouched for the commands, so it gains none.
    bool is_player = who && who->role < ROLE_ADMIN;
    if (is_player || json_object_get(values, "then"))
        set_author(e, name, who);
    return true;
}

bool edition_remove(edition *e, const char *name, fault *f) {
    if (!scene_remove(e->scene, name, f))
        return false;
    json_object_del(e->owners, name);
    json_object_del(e->authors, name);
    json_object_del(e->renewed, name);
    return true;
}
