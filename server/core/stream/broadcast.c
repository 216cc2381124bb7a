#include "server/core/stream/broadcast.h"

#include <math.h>

#include "server/core/hub_private.h"
#include "server/core/peer_private.h"

static const double compact_rates[COMPACT_RATES] = {60, 30, 20, 15, 10, 5, 2, 1};
static const double seconds_between_joins = 0.5;
static const double default_compact_bytes_per_second = 20e6 / 8;

// What a stream's viewers need of it.
typedef struct wishes {
    field_set fields;
    bool wants_joins;
} wishes;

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
        .allowance = v->allowance,
        .cadence = cadence_start(args->rate),
    };
    subject about = subject_of(s);
    for (size_t i = 0; i < about.field_count; i++)
        if (args->fields && tree_list_has(args->fields, about.fields[i].name))
            v->fields |= 1u << i;
    if (v->fields && v->codec == CODEC_COMPACT && about.has_particles)
        v->fields |= 1u << about.position_index;
    while (v->rate_index + 1 < COMPACT_RATES && compact_rates[v->rate_index] > args->rate)
        v->rate_index++;
}

void broadcast_clear(broadcast *b) {
    stream_clear(&b->plain);
    for (size_t i = 0; i < COMPACT_RATES; i++) {
        stream_clear(&b->compact[i].particles);
        stream_clear(&b->compact[i].shell);
        b->compact[i].costs = (costs){0};
    }
}

static double bytes_per_second(const world *w, codec which) {
    double given = w->hub->options.limits.viewer_bits_per_second / 8;
    return given > 0 ? given : which == CODEC_COMPACT ? default_compact_bytes_per_second : INFINITY;
}

// A viewer that `has_base` is given predicted frames where there are any. Fails, having sent
// nothing, if the issue lacks a frame that it needs or if it has too many still to read.
static bool send_issue(peer *p, const subject *about, const issue *made, bool has_base,
                       double now) {
    frame_set frames = {0};
    size_t bytes = 0;
    for (size_t n = 0; n < about->field_count; n++) {
        size_t i = subject_nth_sent(about, n);
        if (!field_set_has(p->view.fields, i))
            continue;
        bool is_predicted = has_base && made->predicted[i];
        message *m = is_predicted ? made->predicted[i] : made->alone[i];
        if (!m)
            return false;
        frames.messages[frames.count++] = m;
        frames.is_predicted |= is_predicted;
        bytes += m->size;
    }
    if (!peer_send_frames(p, &frames))
        return false;
    allowance_spend(&p->view.allowance, bytes, bytes_per_second(p->world, p->view.codec), now);
    return true;
}

// Plain frames

static void offer_plain(peer *p, const subject *about, const issue *made, double now) {
    bool has_failed = made->fields == 0;
    if (has_failed || send_issue(p, about, made, false, now)) {
        p->view.is_waiting = false;
        p->view.cadence.version = made->version;
    }
}

static void publish_plain(world *w, stream *s) {
    subject about = subject_of(world_scene(w));
    double now = hub_now(w->hub);
    FOR_EACH_PEER(p, w) {
        if (p->view.is_waiting)
            offer_plain(p, &about, &s->newest, now);
    }
}

static void advance_plain(world *w, const subject *about, double now, double *next) {
    stream *s = &w->broadcast.plain;
    bool is_watched = false;
    field_set awaited = 0;
    FOR_EACH_PEER(p, w) {
        view *v = &p->view;
        if (!v->fields || v->codec != CODEC_PLAIN)
            continue;
        is_watched = true;
        if (!v->is_waiting && allowance_is_open(&v->allowance, now, next))
            v->is_waiting = cadence_take_version(&v->cadence, w->field_version, now, next);
        if (v->is_waiting && s->newest.version == w->field_version)
            offer_plain(p, about, &s->newest, now);
        awaited |= v->is_waiting ? v->fields : 0;
    }
    if (!is_watched)
        stream_clear(s);
    else if (awaited && !s->is_encoding)
        stream_request(w, s, &(stream_order){&plain_encoder, awaited, .publish = publish_plain});
}

// Compact frames

static stream *stream_of(world *w, const view *v) {
    compact_streams *at_rate = &w->broadcast.compact[v->rate_index];
    if (!v->fields || v->codec != CODEC_COMPACT)
        return NULL;
    return v->is_on_shell ? &at_rate->shell : &at_rate->particles;
}

// A world that ticks more slowly than the rate has more to spend on each frame.
static double budget_bytes(const world *w, size_t rate_index) {
    return bytes_per_second(w, CODEC_COMPACT) /
           fmin(compact_rates[rate_index], world_scene(w)->tick_rate);
}

// Returns whether it is left waiting for join frames.
static bool offer_compact(peer *p, const subject *about, const issue *made, double now,
                          double *next) {
    view *v = &p->view;
    if (v->version == made->version || made->fields == 0 ||
        !allowance_is_open(&v->allowance, now, next))
        return false;
    bool has_base = v->version != 0 && v->version == made->base_version;
    if (!send_issue(p, about, made, has_base, now) &&
        !(has_base && send_issue(p, about, made, false, now))) {
        v->version = 0;
        return true;
    }
    v->version = made->version;
    return false;
}

static void publish_compact(world *w, stream *s) {
    subject about = subject_of(world_scene(w));
    double now = hub_now(w->hub);
    for (size_t i = 0; i < COMPACT_RATES; i++) {
        compact_streams *at_rate = &w->broadcast.compact[i];
        if (s == &at_rate->particles)
            costs_record(&at_rate->costs, &s->newest, stats_find(&w->found.stats, "particles"),
                         now);
    }
    FOR_EACH_PEER(p, w) {
        if (stream_of(w, &p->view) == s)
            offer_compact(p, &about, &s->newest, now, &(double){INFINITY});
    }
}

static void advance_stream(world *w, stream *s, const encoder_type *type, size_t rate_index,
                           wishes wished, double now, double *next) {
    if (!wished.fields)
        stream_clear(s);
    if (!wished.fields || s->is_encoding)
        return;
    if (!s->encoder && s->newest.version == 0)
        s->cadence = cadence_start(compact_rates[rate_index]);
    bool may_join = wished.wants_joins && now >= s->next_join;
    if (wished.wants_joins && !may_join)
        *next = fmin(*next, s->next_join);

    bool is_due = cadence_take_version(&s->cadence, w->field_version, now, next);
    if (!is_due && !(may_join && s->newest.version == w->field_version))
        return;
    if (may_join)
        s->next_join = now + seconds_between_joins;
    stream_order order = {
        type,           wished.fields, may_join, budget_bytes(w, rate_index), (int)rate_index,
        publish_compact};
    stream_request(w, s, &order);
}

static void advance_compact(world *w, const subject *about, double now, double *next) {
    // A world's findings follow its creation by a moment, and nothing can be chosen without them.
    double particles = stats_find(&w->found.stats, "particles");
    if (about->has_particles && isnan(particles))
        return;
    wishes of_particles[COMPACT_RATES] = {0};
    wishes of_shell[COMPACT_RATES] = {0};
    FOR_EACH_PEER(p, w) {
        view *v = &p->view;
        if (!stream_of(w, v))
            continue;
        costs *known = &w->broadcast.compact[v->rate_index].costs;
        demand needed = {about, v->fields, particles, budget_bytes(w, v->rate_index)};
        if (about->has_particles &&
            costs_call_for_shell(known, &needed, v->is_on_shell) != v->is_on_shell) {
            v->is_on_shell = !v->is_on_shell;
            v->version = 0;
        }
        if (v->is_on_shell && costs_call_for_trial(known, &needed, now))
            of_particles[v->rate_index].fields |= v->fields;

        wishes *wished = &(v->is_on_shell ? of_shell : of_particles)[v->rate_index];
        wished->fields |= v->fields;
        wished->wants_joins |= offer_compact(p, about, &stream_of(w, v)->newest, now, next);
    }
    for (size_t i = 0; i < COMPACT_RATES; i++) {
        compact_streams *at_rate = &w->broadcast.compact[i];
        advance_stream(w, &at_rate->particles,
                       about->has_particles ? &particles_encoder : &film_encoder, i,
                       of_particles[i], now, next);
        advance_stream(w, &at_rate->shell, &shell_encoder, i, of_shell[i], now, next);
    }
}

void broadcast_advance(world *w, double now, double *next) {
    subject about = subject_of(world_scene(w));
    advance_plain(w, &about, now, next);
    advance_compact(w, &about, now, next);
}
