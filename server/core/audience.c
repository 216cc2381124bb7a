#include "server/core/audience.h"

#include <math.h>

#include "server/core/front/mirror.h"
#include "server/core/hub_private.h"
#include "server/core/node/tap.h"
#include "server/core/peer_private.h"
#include "server/core/report.h"

// Those who still wait for their `hello` will find it there.
static void send_to_all(world *w, parcel *news, bool is_for_streams) {
    FOR_EACH_PEER(p, w) {
        if (!p->greeting && (is_for_streams || peer_is_socket(p)))
            peer_send(p, parcel_message(news, p->encoding));
    }
}

void audience_publish_event(world *w, json_t *event) {
    parcel news = {.document = event};
    if (w->hub->node)
        taps_tell(w, "event", event);
    else
        send_to_all(w, &news, true);
    event_log_append(&w->events, &news);
}

void audience_announce(world *w, json_t *change) {
    parcel news = {.document = change};
    if (w->hub->node)
        taps_tell(w, "change", change);
    else
        send_to_all(w, &news, false);
    parcel_clear(&news);
}

// Takes the document.
static void tell(world *w, peer *only, json_t *document) {
    parcel news = {.document = document};
    if (only)
        peer_send(only, parcel_message(&news, only->encoding));
    else
        send_to_all(w, &news, true);
    parcel_clear(&news);
}

void audience_tell_gap(world *w, peer *only, uint64_t after, uint64_t next) {
    tell(w, only,
         json_pack("{s:I, s:I, s:s, s:s}", "after", (json_int_t)after, "next", (json_int_t)next,
                   "type", "gap", "world", w->name));
}

void audience_tell_service(world *w, peer *only, const fault *trouble) {
    bool is_available = trouble->status == STATUS_OK;
    tell(w, only,
         json_pack("{s:s, s:s, s:b, s:s}", "type", "service", "world", w->name, "available",
                   is_available, "message", is_available ? "the world goes on" : trouble->message));
}

void audience_wake(world *w) {
    w->audience_due = -INFINITY;
}

void audience_note_summary(world *w) {
    w->summary_version++;
    audience_wake(w);
}

void audience_note_fields(world *w) {
    w->field_version++;
    audience_wake(w);
}

static void advance_summaries(world *w, double now, double *next) {
    parcel news = {.document = w->mirror ? json_incref(w->mirror->reception.summary) : NULL};
    if (w->mirror && !news.document)
        return;
    FOR_EACH_PEER(p, w) {
        if (!cadence_take_version(&p->summaries, w->summary_version, now, next))
            continue;
        if (!news.document)
            news.document = report_summary(w);
        peer_send_newest(p, SLOT_SUMMARY, parcel_message(&news, p->encoding));
    }
    parcel_clear(&news);
}

void audience_show_presence(world *w, json_t *presence_news) {
    parcel news = {.document = presence_news};
    FOR_EACH_PEER(p, w) {
        if (peer_is_socket(p) && presence_news)
            peer_send_newest(p, SLOT_PRESENCE, parcel_message(&news, p->encoding));
    }
    parcel_clear(&news);
}

static void advance_presence(world *w, double now, double *next) {
    int dimensions = world_scene(w)->dimensions;
    json_t *news = presence_take_news(&w->presence, w->name, dimensions, now, next);
    if (news)
        (w->hub->node ? feed_send_presence : audience_show_presence)(w, news);
}

static void attend_to_peers(world *w, double now, double *next) {
    double utc = hub_utc(w->hub);
    FOR_EACH_PEER(p, w) {
        *next = fmin(*next, now + peer_check_expiry(p, utc));
    }
    (w->mirror ? reception_advance : broadcast_advance)(w, now, next);
    advance_summaries(w, now, next);
}

// In a cluster the work is divided: a node's does not grow with the number of peers.
double audience_advance(world *w, double now) {
    if (now < w->audience_due)
        return w->audience_due;
    double next = INFINITY;
    if (!w->mirror)
        transients_advance(w, now, &next);
    (w->hub->node ? feed_advance : attend_to_peers)(w, now, &next);
    if (!w->mirror)
        advance_presence(w, now, &next);
    w->audience_due = next;
    return next;
}

void audience_begin_epoch(world *w) {
    FOR_EACH_PEER(p, w) {
        outbox_replace(&p->outbox, SLOT_SUMMARY, NULL);
        outbox_drop_frames(&p->outbox);
        view_start_over(&p->view);
    }
    broadcast_clear(&w->broadcast);
    audience_note_fields(w);
    audience_note_summary(w);
}

void audience_forget_fields(world *w) {
    FOR_EACH_PEER(p, w) {
        view_subscribe(&p->view, world_scene(w), &(subscribe_args){0});
    }
}

void audience_dismiss(world *w, const fault *reason) {
    taps_dismiss(w, reason);
    FOR_EACH_PEER(p, w) {
        peer_end(p, reason);
    }
}

json_t *audience_list_players(const world *w, size_t most) {
    json_t *players = json_array();
    json_t *listed = json_object();
    for (const peer *p = LIST_FIRST(&w->peers); p && most > 0; p = LIST_NEXT(p, link)) {
        if (!peer_is_socket(p))
            continue;
        most--;
        if (json_object_get(listed, p->caller.player))
            continue;
        json_object_set_new(listed, p->caller.player, json_true());
        json_array_append_new(players, json_pack("{s:s, s:s, s:s*}", "player", p->caller.player,
                                                 "role", role_name(p->caller.role), "name",
                                                 p->name[0] ? p->name : NULL));
    }
    json_decref(listed);
    return players;
}
