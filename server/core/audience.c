#include "server/core/audience.h"

#include <math.h>

#include "server/core/hub_private.h"
#include "server/core/peer_private.h"
#include "server/core/report.h"

void audience_publish_event(world *w, json_t *event) {
    parcel news = {.document = event};
    FOR_EACH_PEER(p, w) {
        peer_send(p, parcel_message(&news, p->encoding));
    }
    event_log_append(&w->events, &news);
}

void audience_announce(world *w, json_t *change) {
    parcel news = {.document = change};
    FOR_EACH_PEER(p, w) {
        if (p->encoding != ENCODING_EVENT_STREAM)
            peer_send(p, parcel_message(&news, p->encoding));
    }
    parcel_clear(&news);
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
    parcel news = {0};
    FOR_EACH_PEER(p, w) {
        if (!cadence_take_version(&p->summaries, w->summary_version, now, next))
            continue;
        if (!news.document)
            news.document = report_summary(w);
        peer_send_newest(p, SLOT_SUMMARY, parcel_message(&news, p->encoding));
    }
    parcel_clear(&news);
}

static void advance_presence(world *w, double now, double *next) {
    int dimensions = world_scene(w)->dimensions;
    parcel news = {.document = presence_take_news(&w->presence, w->name, dimensions, now, next)};
    if (!news.document)
        return;
    FOR_EACH_PEER(p, w) {
        if (p->encoding != ENCODING_EVENT_STREAM)
            peer_send_newest(p, SLOT_PRESENCE, parcel_message(&news, p->encoding));
    }
    parcel_clear(&news);
}

double audience_advance(world *w, double now) {
    if (now < w->audience_due)
        return w->audience_due;
    double next = INFINITY;
    double utc = hub_utc(w->hub);
    FOR_EACH_PEER(p, w) {
        next = fmin(next, now + peer_check_expiry(p, utc));
    }
    transients_advance(w, now, &next);
    broadcast_advance(w, now, &next);
    advance_summaries(w, now, &next);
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
    FOR_EACH_PEER(p, w) {
        peer_end(p, reason);
    }
}

json_t *audience_list_players(const world *w, size_t most) {
    json_t *players = json_array();
    json_t *listed = json_object();
    for (const peer *p = LIST_FIRST(&w->peers); p && most > 0; p = LIST_NEXT(p, link)) {
        if (p->encoding == ENCODING_EVENT_STREAM)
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
