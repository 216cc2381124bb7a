// A hub's list of worlds: finding, adding and deleting them.

#include <search.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/durable/dormant.h"
#include "server/core/hub_private.h"
#include "server/core/kicks.h"

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

world *hub_find_world(const hub *h, const char *name) {
    char **found = tfind(name, &h->world_names, compare_names);
    return found ? (world *)(*found - offsetof(world, name)) : NULL;
}

bool hub_fail_for_world(const char *name, fault *f) {
    return fail(f, STATUS_NOT_FOUND, "there is no world %s", text_quote(name).text);
}

static world *require_world(const hub *h, const char *name, fault *f) {
    world *w = hub_find_world(h, name);
    if (!w && h->is_closing)
        hub_fail_for_stopping(f);
    else if (!w)
        hub_fail_for_world(name, f);
    return w;
}

world *hub_reach(const hub *h, const caller *who, const char *name, fault *f) {
    world *w = caller_check_role(who, name, ROLE_VIEW, f) ? require_world(h, name, f) : NULL;
    return w && world_check_visit(w, who, f) && kicks_check(w->kicks, who, hub_utc(h), f) ? w
                                                                                          : NULL;
}

world *hub_insert_world(hub *h, const char *name, last_numbers last) {
    world *added = world_create(h, name, last.epoch, last.seq);
    added->dossier.source = last.source;
    world *later = TAILQ_FIRST(&h->worlds);
    while (later && strcmp(later->name, name) < 0)
        later = TAILQ_NEXT(later, link);
    if (later)
        TAILQ_INSERT_BEFORE(later, added, link);
    else
        TAILQ_INSERT_TAIL(&h->worlds, added, link);
    CHECK(tsearch(added->name, &h->world_names, compare_names));
    h->world_count++;
    return added;
}

world *hub_add_world(hub *h, const char *name) {
    dormant_discard(h, name);
    return hub_insert_world(h, name, departures_take(h, name));
}

void hub_remove_world(hub *h, world *w, const fault *reason) {
    TAILQ_REMOVE(&h->worlds, w, link);
    tdelete(w->name, &h->world_names, compare_names);
    h->world_count--;
    world_close(w, reason);
}

static void delete_world(hub *h, world *w, const char *words) {
    while (!TAILQ_EMPTY(&w->saves))
        saves_remove(w, TAILQ_FIRST(&w->saves));
    timeline_discard_files(w);
    dossier_erase(h, w->name);
    departures_add(h, w->name, (last_numbers){w->epoch, w->last_seq, w->dossier.source});
    fault reason;
    fail(&reason, STATUS_NOT_FOUND, "%s", words);
    hub_remove_world(h, w, &reason);
}

bool hub_delete_world(hub *h, const caller *who, const char *name, fault *f) {
    if (!caller_check_manager(who, f) || !health_check_changes(h, f))
        return false;
    if (dormant_note(h, name)) {
        dormant_discard(h, name);
        return true;
    }
    world *w = require_world(h, name, f);
    if (w)
        delete_world(h, w, "the world was deleted");
    return w != NULL;
}

static world *find_expired(const hub *h, double now) {
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->expiry <= now)
            return w;
    }
    return NULL;
}

void hub_delete_expired(hub *h, double now) {
    world *w;
    while ((w = find_expired(h, now)))
        delete_world(h, w, "the world was deleted at the end of its ttl");
}
