// The hub's one-shot requests to worlds that exist.
#include "server/core/front/front_private.h"
#include "server/core/hub_private.h"
#include "server/core/intake.h"
#include "server/core/reads.h"
#include "server/core/report.h"

bool hub_check_world(const hub *h, const caller *who, const char *name, fault *f) {
    return h->front ? front_reach(h, who, name, f) != NULL : hub_reach(h, who, name, f) != NULL;
}

world_origin hub_origin(const hub *h, const char *name) {
    if (h->front)
        return front_origin(h, name);
    const world *w = hub_find_world(h, name);
    return w ? w->origin : ORIGIN_CLIENT;
}

bool hub_has_demo(const hub *h) {
    const world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->origin == ORIGIN_DEMO)
            return true;
    }
    return h->front && front_has_demo(h);
}

json_t *hub_list_worlds(const hub *h, const caller *who) {
    json_t *listings = json_array();
    const world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        fault ignored;
        if (caller_check_role(who, w->name, ROLE_VIEW, &ignored))
            json_array_append_new(listings, report_listing(w));
    }
    return json_pack("{s:o}", "worlds", listings);
}

json_t *hub_status(const hub *h, const caller *who, const char *name, fault *f) {
    const world *w = hub_reach(h, who, name, f);
    return w ? report_status(w) : NULL;
}

json_t *hub_outline(const hub *h, const caller *who, const char *name, fault *f) {
    const world *w = hub_reach(h, who, name, f);
    return w ? report_outline(w) : NULL;
}

json_t *hub_summary(const hub *h, const caller *who, const char *name, fault *f) {
    const world *w = hub_reach(h, who, name, f);
    return w ? report_summary(w) : NULL;
}

void hub_describe_world(hub *h, const caller *who, const char *name, responder r) {
    fault f;
    world *w = hub_reach(h, who, name, &f);
    if (w && world_check_backlog(w, 1, &f))
        description_request(w, r);
    else
        reply_refuse(r, NULL, &f);
}

void hub_command(hub *h, const caller *who, const char *world_name, const json_t *request,
                 responder r) {
    fault f;
    world *w = hub_reach(h, who, world_name, &f);
    if (w)
        intake_receive(w, &(sender){.caller = who, .is_live = true}, request, r);
    else
        reply_refuse(r, command_id(request), &f);
}

json_t *hub_events(hub *h, const caller *who, const char *world_name, uint64_t after, fault *f) {
    const world *w = hub_reach(h, who, world_name, f);
    if (!w)
        return NULL;
    json_t *events = json_array();
    const logged_event *event;
    STAILQ_FOREACH(event, &w->events.events, link) {
        if (event->seq > after)
            json_array_append_new(events, parcel_document(&event->parcel));
    }
    return json_pack("{s:o, s:o*}", "events", events, "gap", event_log_gap(&w->events, after));
}

static bool check_first(const scene *s, const field *which, size_t first, fault *f) {
    if (which->site == SITE_CELLS)
        return first == 0 || fail(f, STATUS_INVALID_ARGUMENT,
                                  "`first` is for particles, and `%s` is of cells", which->name);
    size_t count = scene_count_individuals(s);
    return (first > 0 && first < count ? first : count) <= HUB_MAX_READ_INDIVIDUALS ||
           fail(f, STATUS_TOO_LARGE,
                "the swarm has %zu individuals, and a server gives at most %d; ask for those of "
                "the lowest ids with `?first=N`",
                count, HUB_MAX_READ_INDIVIDUALS);
}

void hub_read_field(hub *h, const caller *who, const char *world_name, const char *field_name,
                    size_t first, field_responder r) {
    fault f;
    world *w = hub_reach(h, who, world_name, &f);
    const field *which = w ? scene_find_field(world_scene(w), field_name, &f) : NULL;
    if (which && check_first(world_scene(w), which, first, &f) && world_check_backlog(w, 1, &f))
        read_field(w, which, first > 0 ? first : SIZE_MAX, r);
    else
        r.respond(r.context, NULL, &f);
}

bool hub_read_probes(const hub *h, const caller *who, const char *world_name, uint64_t from,
                     uint64_t to, probe_table *table, fault *f) {
    const world *w = hub_reach(h, who, world_name, f);
    if (!w)
        return false;
    *table = history_read(&w->history, from, to);
    table->epoch = w->epoch;
    table->tick_rate = world_scene(w)->tick_rate;
    return true;
}
