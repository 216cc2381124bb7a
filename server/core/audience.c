#include "server/core/audience.h"

#include <math.h>

#include "server/core/hub_private.h"
#include "server/core/peer_private.h"
#include "server/core/report.h"

// Sending may end a peer, which takes it off the list.
#define FOR_EACH_PEER(p, w)                                                                        \
    for (peer * (p) = LIST_FIRST(&(w)->peers), *following;                                         \
         (p) && (following = LIST_NEXT(p, link), true); (p) = following)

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

void audience_deliver_frame(world *w, size_t field_index) {
    const stream *s = &w->streams[field_index];
    FOR_EACH_PEER(p, w) {
        view *v = &p->views[field_index];
        if (!v->is_waiting)
            continue;
        v->is_waiting = false;
        v->cadence.version = s->version;
        if (s->newest)
            peer_send_newest(p, SLOT_FIRST_STREAM + (int)field_index, s->newest);
    }
}

static void advance_stream(world *w, size_t field_index, double now, double *next) {
    bool is_watched = false;
    bool is_awaited = false;
    FOR_EACH_PEER(p, w) {
        view *v = &p->views[field_index];
        if (!v->is_waiting)
            v->is_waiting = cadence_take_version(&v->cadence, w->field_version, now, next);
        is_watched |= v->cadence.rate > 0;
        is_awaited |= v->is_waiting;
    }
    stream *s = &w->streams[field_index];
    if (!is_watched)
        stream_clear(s);
    else if (is_awaited && s->newest && s->version == w->field_version)
        audience_deliver_frame(w, field_index);
    else if (is_awaited)
        stream_request(w, field_index);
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
    size_t field_count;
    scene_fields(world_scene(w), &field_count);
    for (size_t i = 0; i < field_count; i++)
        advance_stream(w, i, now, &next);
    advance_summaries(w, now, &next);
    advance_presence(w, now, &next);
    w->audience_due = next;
    return next;
}

void audience_begin_epoch(world *w) {
    FOR_EACH_PEER(p, w) {
        for (int slot = SLOT_SUMMARY; slot < SLOT_COUNT; slot++)
            outbox_replace(&p->outbox, slot, NULL);
    }
    audience_note_fields(w);
    audience_note_summary(w);
}

void audience_forget_fields(world *w) {
    FOR_EACH_PEER(p, w) {
        for (size_t i = 0; i < MAX_STREAMS; i++)
            p->views[i] = (view){0};
    }
}

void audience_dismiss(world *w, const fault *reason) {
    FOR_EACH_PEER(p, w) {
        peer_end(p, reason);
    }
}
