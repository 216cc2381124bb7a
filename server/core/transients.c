#include "server/core/transients.h"

#include <math.h>

#include "server/core/gate.h"
#include "server/core/hub_private.h"
#include "server/core/peer_private.h"

// Long enough for a client to reconnect.
static const double grace_seconds = 3;
static const double seconds_between_looks = 0.25;

// Or NULL, for an object that stays.
static const char *find_keeper(const edition *e, const object *o) {
    bool is_transient = o->type == OBJECT_ATTRACTOR && o->attractor.is_transient;
    return is_transient ? edition_owner(e, o->name) : NULL;
}

static bool has_transients(const edition *e) {
    for (size_t i = 0; i < e->scene->object_count; i++)
        if (find_keeper(e, &e->scene->objects[i]))
            return true;
    return false;
}

static const json_t *list_present(world *w) {
    transient_watch *watching = &w->transients;
    if (watching->present && watching->turnover == w->presence.turnover)
        return watching->present;
    json_decref(watching->present);
    watching->present = json_object();
    watching->turnover = w->presence.turnover;
    FOR_EACH_PEER(p, w) {
        if (peer_is_socket(p))
            json_object_set_new(watching->present, p->caller.player, json_true());
    }
    return watching->present;
}

static json_t *renew_deadlines(world *w, double now) {
    const edition *e = state_latest(&w->state);
    const json_t *present = list_present(w);
    json_t *deadlines = json_object();
    for (size_t i = 0; i < e->scene->object_count; i++) {
        const object *o = &e->scene->objects[i];
        const char *keeper = find_keeper(e, o);
        if (!keeper || json_object_get(present, keeper))
            continue;
        json_t *known = json_object_get(w->transients.deadlines, o->name);
        json_object_set_new(deadlines, o->name,
                            known ? json_incref(known) : json_real(now + grace_seconds));
    }
    return deadlines;
}

// A refusal, as of one that a probe refers to, leaves it for another try after the same time.
static void remove_due(world *w, double now) {
    const char *name;
    json_t *deadline;
    json_object_foreach(w->transients.deadlines, name, deadline) {
        if (now < json_real_value(deadline))
            continue;
        json_real_set(deadline, now + grace_seconds);
        json_t *request = json_pack("{s:s, s:s}", "op", command_names[OP_REMOVE], "name", name);
        gate_apply(w, &(sender){0}, request, reply_ignorer());
        json_decref(request);
    }
}

void transients_advance(world *w, double now, double *next) {
    transient_watch *watching = &w->transients;
    if (!has_transients(state_latest(&w->state))) {
        transients_clear(watching);
        return;
    }
    if (now >= watching->next_look) {
        watching->next_look = now + seconds_between_looks;
        json_t *deadlines =
            w->hub->is_opening || w->hub->is_closing ? NULL : renew_deadlines(w, now);
        json_decref(watching->deadlines);
        watching->deadlines = deadlines;
        remove_due(w, now);
    }
    *next = fmin(*next, watching->next_look);
}

void transients_clear(transient_watch *watching) {
    json_decref(watching->deadlines);
    json_decref(watching->present);
    watching->deadlines = watching->present = NULL;
}
