#include "server/core/stream/broadcast.h"

#include <math.h>
#include <stdlib.h>

#include "server/core/hub_private.h"
#include "server/core/peer_private.h"

// The best tier comes first, so that its frames wait for no others.
size_t broadcast_place(channel_key key) {
    size_t quality = (size_t)key.tier * RATE_COUNT + (size_t)key.rate_index;
    return (quality * 2 + key.is_paired) * FORM_COUNT + key.form;
}

static channel_key key_at(size_t place) {
    size_t quality = place / FORM_COUNT / 2;
    return (channel_key){(form)(place % FORM_COUNT), (int)(quality / RATE_COUNT),
                         (int)(quality % RATE_COUNT), place / FORM_COUNT % 2};
}

bool broadcast_may_carry(const subject *about, size_t place, field_set fields) {
    form sent = key_at(place).form;
    if (sent == FORM_FILM)
        return fields && (fields & ~about->of_cells) == 0;
    field_set of_particles = ((1u << about->field_count) - 1) & ~about->of_cells;
    return about->has_particles && field_set_has(fields, about->position_index) &&
           (fields & ~of_particles) == 0 && (sent == FORM_PARTICLES || about->individuals == 0);
}

channel *broadcast_channel(const broadcast *b, channel_key key) {
    return b->channels[broadcast_place(key)];
}

static void close_channel(channel **c) {
    channel_clear(*c);
    if ((*c)->stream.is_encoding)
        return;
    free(*c);
    *c = NULL;
}

static void close_plain(broadcast *b) {
    stream_clear(&b->plain);
    issue_clear(&b->newest_plain);
}

void broadcast_clear(broadcast *b) {
    close_plain(b);
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        if (b->channels[i])
            close_channel(&b->channels[i]);
    for (size_t i = 0; i < RATE_COUNT; i++)
        b->costs[i] = (costs){0};
}

// Hearing the viewers

// Returns false while the world's findings, which follow its creation by a moment, are unknown.
static bool choose_shell(world *w, view *v, wishlist *all, double now) {
    double particles = stats_find(&w->found.stats, "particles");
    if (isnan(particles))
        return false;
    channel_key key = view_channel_key(v, FEED_PARTICLES);
    key.form = FORM_PARTICLES;
    costs *known = &w->broadcast.costs[key.rate_index];
    demand needed = {&w->broadcast.about, v->feeds[FEED_PARTICLES].fields, particles,
                     channel_budget_bytes(w, key, now)};
    v->is_on_shell = costs_call_for_shell(known, &needed, v->is_on_shell);
    if (v->is_on_shell && costs_call_for_trial(known, &needed, now))
        all->of_channels[broadcast_place(key)].fields |= needed.fields;
    return true;
}

static void hear_compact(peer *p, wishlist *all, double now, double *next) {
    view *v = &p->view;
    bool is_watching = v->judge.phase != JUDGE_DRAINING;
    bool has_liquid = v->feeds[FEED_PARTICLES].fields && !p->world->broadcast.about.individuals;
    if (is_watching && has_liquid && !choose_shell(p->world, v, all, now))
        return;
    view_review(p, now, next);
    for (feed_kind kind = 0; kind < FEED_COUNT && v->judge.phase != JUDGE_DRAINING; kind++) {
        wishes *wished = &all->of_channels[broadcast_place(view_channel_key(v, kind))];
        wished->fields |= v->feeds[kind].fields;
        wished->wants_joins |= v->feeds[kind].needs_joins;
    }
}

static void hear_plain(peer *p, wishlist *all, double now, double *next) {
    view *v = &p->view;
    view_review(p, now, next);
    all->watched_plain_fields |= v->fields;
    all->plain_rate = fmax(all->plain_rate, v->cadence.rate);
    all->is_plain_awaited |= v->awaited_version != 0;
    all->plain_fields |= v->awaited_version != 0 || v->is_owed_plain ? v->fields : 0;
}

void broadcast_hear(world *w, wishlist *all, double now, double *next) {
    w->broadcast.about = subject_of(world_scene(w));
    FOR_EACH_PEER(p, w) {
        if (p->view.fields)
            (p->view.codec == CODEC_PLAIN ? hear_plain : hear_compact)(p, all, now, next);
    }
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        if (all->of_channels[i].fields)
            all->of_channels[i].cap = channel_cap(w, key_at(i), now);
}

// Making frames

static void publish_plain(world *w, stream *s, const issue *made) {
    (void)s;
    if (made->fields == 0) {
        w->broadcast.lost_version = made->version;
        return;
    }
    issue_clear(&w->broadcast.newest_plain);
    w->broadcast.newest_plain = *made;
    if (w->hub->node)
        feed_send_plain(w, made);
}

static void advance_plain(world *w, const wishlist *all) {
    stream *s = &w->broadcast.plain;
    if (!all->watched_plain_fields)
        close_plain(&w->broadcast);
    else if (all->is_plain_awaited && !s->is_encoding)
        stream_request(
            w, s, &(stream_order){&plain_encoder, all->plain_fields, .publish = publish_plain});
}

// A channel outlasts its viewers until it may make join frames again, so that viewers who come and
// go cannot have them made more often.
static void advance_channel(world *w, size_t place, wishes wished, double now, double *next) {
    channel **c = &w->broadcast.channels[place];
    if (wished.fields) {
        *c = *c ? *c : channel_create(key_at(place));
        channel_advance(w, *c, wished, now, next);
    } else if (*c && now < (*c)->next_join) {
        *next = fmin(*next, (*c)->next_join);
    } else if (*c && !(*c)->stream.is_encoding) {
        close_channel(c);
    }
}

void broadcast_make(world *w, const wishlist *all, double now, double *next) {
    advance_plain(w, all);
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        advance_channel(w, i, all->of_channels[i], now, next);
}

void broadcast_keep_wished(world *w, const wishlist *all) {
    if (!all->watched_plain_fields)
        close_plain(&w->broadcast);
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        channel **c = &w->broadcast.channels[i];
        if (all->of_channels[i].fields && !*c)
            *c = channel_create(key_at(i));
        else if (!all->of_channels[i].fields && *c)
            close_channel(c);
    }
}

void broadcast_advance(world *w, double now, double *next) {
    wishlist all = {0};
    broadcast_hear(w, &all, now, next);
    broadcast_make(w, &all, now, next);
}
