#include "server/core/stream/view.h"

#include <math.h>

#include "server/core/hub_private.h"
#include "server/core/peer_private.h"

// A viewer has fallen behind when an issue is made this long after one that it has not taken.
static const double behind_seconds = 0.25;

bool view_check(const scene *s, const subscribe_args *args, fault *f) {
    for (size_t i = 0; i < json_array_size(args->fields); i++) {
        if (!scene_find_field(s, json_string_value(json_array_get(args->fields, i)), f)) {
            f->status = STATUS_INVALID_ARGUMENT;
            return false;
        }
    }
    return true;
}

void view_subscribe(view *v, const scene *s, const subscribe_args *args) {
    *v = (view){
        .codec = args->codec,
        .meter = v->meter,
        .judge = v->judge,
        .cadence = cadence_start(args->rate),
        .rate_index = rate_index_of(args->rate),
        .excused_until = -INFINITY,
    };
    subject about = subject_of(s);
    for (size_t i = 0; i < about.field_count; i++)
        if (args->fields && tree_list_has(args->fields, about.fields[i].name))
            v->fields |= 1u << i;
    if (v->codec == CODEC_PLAIN)
        return;
    if (v->fields & ~about.of_cells)
        v->fields |= 1u << about.position_index;
    v->feeds[FEED_CELLS].fields = v->fields & about.of_cells;
    v->feeds[FEED_PARTICLES].fields = v->fields & ~about.of_cells;
}

void view_start_over(view *v) {
    v->is_due = v->is_owed_plain = v->has_had_frames = false;
    ledger_start_over(&v->ledger);
    for (feed_kind kind = 0; kind < FEED_COUNT; kind++)
        v->feeds[kind] = (feed){.fields = v->feeds[kind].fields};
}

static void fall_behind(view *v, double now) {
    judge_fall(&v->judge, now);
    v->is_late = false;
    for (feed_kind kind = 0; kind < FEED_COUNT; kind++) {
        v->feeds[kind].place.serial = 0;
        v->feeds[kind].is_offered = v->feeds[kind].needs_joins = false;
    }
}

void view_acknowledge(view *v, uint64_t tick, double now) {
    v->is_late = ledger_acknowledge(&v->ledger, tick, now);
}

channel_key view_channel_key(const view *v, feed_kind kind) {
    form of_particles = v->is_on_shell ? FORM_SHELL : FORM_PARTICLES;
    return (channel_key){kind == FEED_CELLS ? FORM_FILM : of_particles, v->judge.tier,
                         tier_rate_index(v->judge.tier, v->rate_index),
                         v->feeds[FEED_CELLS].fields && v->feeds[FEED_PARTICLES].fields};
}

static bool is_admitted(peer *p, double now, double *next) {
    double open_at = INFINITY;
    if (egress_admits(&p->world->hub->egress, &p->view.meter, now, &open_at))
        return true;
    p->view.excused_until = open_at;
    *next = fmin(*next, open_at);
    return false;
}

// Only a frame that stands alone can follow a gap. A world that rests or runs slow leaves none in
// its ticks, and one that is stepped in a rush leaves none in time.
static void count_frames(world *w, view *v, uint64_t tick, bool stands_alone, double now) {
    double rate = v->codec == CODEC_PLAIN ? v->cadence.rate
                                          : rate_at(tier_rate_index(v->judge.tier, v->rate_index));
    double ticks = (double)tick - (double)v->last_tick;
    double turns =
        fmin(ticks * fmin(rate / world_scene(w)->tick_rate, 1), (now - v->last_time) * rate);
    if (stands_alone && v->has_had_frames && turns >= 2)
        w->tally.dropped_frames += (uint64_t)turns - 1;
    w->tally.sent_frames++;
    v->has_had_frames = true;
    v->last_tick = tick;
    v->last_time = now;
}

static void hand_over(peer *p, const issue *made, field_set fields, bool is_join, double cap,
                      double now) {
    const subject *about = &p->world->broadcast.about;
    frame_set frames = {0};
    size_t bytes = 0;
    for (size_t n = 0; n < about->field_count; n++) {
        size_t i = subject_nth_sent(about, n);
        if (!field_set_has(is_join ? fields : fields & ~made->unchanged, i))
            continue;
        message *m = !is_join && made->predicted[i] ? made->predicted[i] : made->alone[i];
        frames.messages[frames.count++] = m;
        bytes += m->size;
    }
    outbox_add_frames(&p->outbox, &frames);
    egress_spend(&p->world->hub->egress, &p->view.meter, bytes, cap, now);
    count_frames(p->world, &p->view, made->tick, is_join, now);
    ledger_record(&p->view.ledger, made->tick, now);
}

// Plain frames

static bool review_plain(peer *p, double now, double *next) {
    const world *w = p->world;
    view *v = &p->view;
    const issue *newest = &w->broadcast.newest_plain;
    bool has_fields = (v->fields & ~newest->fields) == 0;
    if (v->is_owed_plain && !has_fields) {
        v->is_owed_plain = false;
        v->cadence.version = 0;
    }
    bool has_news =
        v->is_owed_plain || v->awaited_version || v->cadence.version != w->field_version;
    if (!has_news)
        return false;

    bool may_send = !ledger_is_full(&v->ledger, now, next) && is_admitted(p, now, next);
    if (may_send && !v->awaited_version &&
        cadence_take_version(&v->cadence, w->field_version, now, next))
        v->awaited_version = w->field_version;
    bool has_come = v->awaited_version && newest->version >= v->awaited_version && has_fields;
    v->is_owed_plain |= has_come;
    if (has_come || w->broadcast.lost_version >= v->awaited_version)
        v->awaited_version = 0;
    return may_send && v->is_owed_plain;
}

static void take_plain(peer *p, double now) {
    view *v = &p->view;
    const issue *newest = &p->world->broadcast.newest_plain;
    hand_over(p, newest, v->fields, true, INFINITY, now);
    v->is_owed_plain = false;
    if (newest->version > v->cadence.version)
        v->cadence.version = newest->version;
}

// Compact frames

static double cap_at(const peer *p, int tier, double now) {
    return tier_cap(tier, &p->world->broadcast.about, &p->world->hub->egress, now);
}

// A climb waits until it can have join frames at once, so that the picture does not freeze.
static bool may_climb(const peer *p, double now, double *next) {
    for (feed_kind kind = 0; kind < FEED_COUNT; kind++) {
        channel_key key = view_channel_key(&p->view, kind);
        key.rate_index = tier_rate_index(--key.tier, p->view.rate_index);
        const channel *c = broadcast_channel(&p->world->broadcast, key);
        if (p->view.feeds[kind].fields && c && now < c->next_join) {
            *next = fmin(*next, c->next_join);
            return false;
        }
    }
    return true;
}

static void review_tier(peer *p, double now, double *next) {
    view *v = &p->view;
    judge *j = &v->judge;
    double share = egress_share(&p->world->hub->egress, now);
    judge_terms terms = {
        .best_tier = v->feeds[FEED_CELLS].fields ? tier_for_share(share) : 0,
        .higher_cap = j->tier > 0 ? cap_at(p, j->tier - 1, now) : 0,
    };
    judge_advance(j, &v->ledger, terms, now, next);
    if (j->phase == JUDGE_CLIMBING && may_climb(p, now, next))
        judge_climb(j, now);
}

static next_issue find_next(peer *p, feed_kind kind, double now) {
    feed *own = &p->view.feeds[kind];
    const channel *c = broadcast_channel(&p->world->broadcast, view_channel_key(&p->view, kind));
    return c ? channel_find_next(c, &own->place, own->fields, now) : (next_issue){.is_join = true};
}

static bool is_behind(peer *p, feed_kind kind, next_issue owed) {
    const view *v = &p->view;
    const channel *c = broadcast_channel(&p->world->broadcast, view_channel_key(v, kind));
    double since = v->feeds[kind].offered_at;
    if (!owed.is_join)
        since = fmin(since, owed.kept->made_at);
    return channel_newest(c)->made_at - fmax(since, v->excused_until) > behind_seconds;
}

static bool review_feed(peer *p, feed_kind kind, double now, double *next) {
    view *v = &p->view;
    feed *own = &v->feeds[kind];
    if (!own->fields || v->judge.phase == JUDGE_DRAINING)
        return false;
    next_issue owed = find_next(p, kind, now);
    own->needs_joins = owed.is_join && !owed.kept;
    if (!owed.kept || !is_admitted(p, now, next)) {
        own->is_offered &= own->needs_joins;
        return false;
    }
    own->offered_at = own->is_offered ? own->offered_at : now;
    own->is_offered = true;
    if (is_behind(p, kind, owed))
        fall_behind(v, now);
    return !ledger_is_full(&v->ledger, now, next);
}

static bool review_compact(peer *p, double now, double *next) {
    if (p->view.is_late)
        fall_behind(&p->view, now);
    review_tier(p, now, next);
    bool is_due = false;
    for (feed_kind kind = 0; kind < FEED_COUNT; kind++)
        is_due |= review_feed(p, kind, now, next);
    return is_due && p->view.judge.phase != JUDGE_DRAINING;
}

// Of two feeds, the one with the older issue goes first.
static void take_compact(peer *p, double now) {
    view *v = &p->view;
    feed *chosen = NULL;
    next_issue owed = {0};
    for (feed_kind kind = 0; kind < FEED_COUNT; kind++) {
        next_issue its = v->feeds[kind].fields ? find_next(p, kind, now) : (next_issue){0};
        if (its.kept && (!owed.kept || its.kept->issue.version < owed.kept->issue.version)) {
            chosen = &v->feeds[kind];
            owed = its;
        }
    }
    CHECK(chosen);
    hand_over(p, &owed.kept->issue, chosen->fields, owed.is_join, cap_at(p, v->judge.tier, now),
              now);
    chosen->place = (bookmark){owed.kept->serial, owed.kept->issue.version};
    chosen->is_offered = false;
    if (owed.is_join)
        v->excused_until = now;
}

// Either

static bool find_due(peer *p, double now, double *next) {
    const view *v = &p->view;
    return v->fields && (v->codec == CODEC_PLAIN ? review_plain : review_compact)(p, now, next);
}

void view_review(peer *p, double now, double *next) {
    bool had_output = peer_has_output(p);
    p->view.is_due = find_due(p, now, next);
    if (!had_output && peer_has_output(p))
        p->wake(p->context);
}

void view_take_frames(peer *p, double now, double *next) {
    view *v = &p->view;
    if (find_due(p, now, next))
        (v->codec == CODEC_PLAIN ? take_plain : take_compact)(p, now);
    v->is_due = find_due(p, now, next);
}

bool view_awaits_encoding(const view *v) {
    return v->awaited_version || v->feeds[FEED_CELLS].needs_joins ||
           v->feeds[FEED_PARTICLES].needs_joins;
}
