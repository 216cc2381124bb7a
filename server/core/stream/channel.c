#include "server/core/stream/channel.h"

#include <math.h>
#include <stdlib.h>

#include "server/core/hub_private.h"

enum {
    HEADER_BYTES = 120, // About, of a frame.
    RESTING_ISSUES = 8, // So many in a row that change nothing show that a world is at rest.
};

static const double seconds_between_joins = 0.5;
static const double kept_seconds = 0.6;
// A viewer that has a picture has little room to catch up in, so its join frames must be as new.
static const double rejoin_seconds = 0.1;
static const double resting_rate = 2;
// A film leaves room in its cap, and in a viewer's burst, for join frames and other messages.
static const double followers_share = 0.95;
static const double burst_seconds = 0.2;

static const encoder_type *encoder_of(form sent, const subject *about) {
    if (sent == FORM_PARTICLES)
        return about->individuals > 0 ? &individuals_encoder : &particles_encoder;
    return sent == FORM_FILM ? &film_encoder : &shell_encoder;
}

channel *channel_create(channel_key key) {
    channel *c = allocate(1, sizeof *c);
    c->key = key;
    channel_clear(c);
    return c;
}

static void drop_oldest(channel *c) {
    issue_clear(&c->kept[c->first].issue);
    c->first = (c->first + 1) % KEPT_ISSUES;
    c->count--;
}

void channel_clear(channel *c) {
    stream_clear(&c->stream);
    while (c->count > 0)
        drop_oldest(c);
    c->cadence = cadence_start(rate_at(c->key.rate_index));
    c->next_join = -INFINITY;
    c->unchanged_issues = 0;
}

// Finding what a viewer is to have

// `age` counts back from the newest.
static const kept_issue *kept_at(const channel *c, size_t age) {
    return &c->kept[(c->first + c->count - 1 - age) % KEPT_ISSUES];
}

const kept_issue *channel_newest(const channel *c) {
    return c->count > 0 ? kept_at(c, 0) : NULL;
}

static const kept_issue *find_following(const channel *c, uint64_t serial) {
    for (size_t age = 0; age < c->count; age++)
        if (kept_at(c, age)->previous_serial == serial)
            return kept_at(c, age);
    return NULL;
}

static bool has_joins(const issue *made, field_set fields) {
    for (size_t i = 0; i < MAX_FIELDS; i++)
        if (field_set_has(fields, i) && !made->alone[i])
            return false;
    return true;
}

static const kept_issue *find_join(const channel *c, const bookmark *place, field_set fields,
                                   double now) {
    for (size_t age = 0; age < c->count; age++) {
        const kept_issue *k = kept_at(c, age);
        bool is_too_old = age > 0 && place->version > 0 && now - k->made_at > rejoin_seconds;
        if (is_too_old || k->issue.version < place->version || (fields & ~k->issue.fields))
            return NULL;
        if (has_joins(&k->issue, fields))
            return k;
    }
    return NULL;
}

next_issue channel_find_next(const channel *c, bookmark *place, field_set fields, double now) {
    while (place->serial != 0) {
        if (c->count > 0 && place->serial == kept_at(c, 0)->serial)
            return (next_issue){0};
        const kept_issue *next = find_following(c, place->serial);
        // Each of a shell's issues stands alone, so only the newest is worth having.
        if (next && c->key.form == FORM_SHELL && kept_at(c, 0)->issue.version > place->version)
            break;
        if (!next || (fields & ~next->issue.fields))
            place->serial = 0;
        else if (fields & ~next->issue.unchanged)
            return (next_issue){.kept = next};
        else
            *place = (bookmark){next->serial, next->issue.version};
    }
    return (next_issue){find_join(c, place, fields, now), .is_join = true};
}

// Making issues

double channel_cap(world *w, channel_key key, double now) {
    const subject *about = &w->broadcast.about;
    return tier_cap(key.tier, about, &w->hub->egress, now) / (key.is_paired ? 2 : 1);
}

// A world that ticks more slowly than the rate has more to spend on each frame.
static double bytes_for_tick(const world *w, channel_key key, double cap) {
    return cap / fmin(rate_at(key.rate_index), world_scene(w)->tick_rate);
}

double channel_budget_bytes(world *w, channel_key key, double now) {
    return bytes_for_tick(w, key, channel_cap(w, key, now));
}

static size_t bytes_to_follow(const issue *made) {
    size_t bytes = 0;
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        const message *m = made->predicted[i] ? made->predicted[i] : made->alone[i];
        bytes += m && !field_set_has(made->unchanged, i) ? m->size : 0;
    }
    return bytes;
}

static void keep(world *w, channel *c, const kept_issue *added) {
    if (c->key.form == FORM_PARTICLES)
        costs_record(&w->broadcast.costs[c->key.rate_index], &added->issue,
                     stats_find(&w->found.stats, "particles"), added->made_at);
    while (c->count == KEPT_ISSUES ||
           (c->count > 0 && added->made_at - c->kept[c->first].made_at > kept_seconds))
        drop_oldest(c);
    c->kept[(c->first + c->count++) % KEPT_ISSUES] = *added;
}

static void publish(world *w, stream *s, const issue *made) {
    channel *c = (channel *)s;
    double now = hub_now(w->hub);
    const kept_issue *last = channel_newest(c);
    kept_issue added = {*made, ++w->broadcast.last_serial, last ? last->serial : 0, now};
    // Particles of a tick that comes twice are only for those who join.
    if (last && last->issue.version == made->version && c->key.form != FORM_FILM)
        added.issue.unchanged = made->fields & last->issue.fields;

    if (c->key.form == FORM_FILM) {
        double cap = followers_share * c->cap;
        allowance_spend(&c->allowance, (double)bytes_to_follow(made) / cap, burst_seconds, now);
        bool is_quiet = made->fields == made->unchanged && made->version > w->input_version;
        c->unchanged_issues = is_quiet ? (int)fmin(c->unchanged_issues + 1, RESTING_ISSUES) : 0;
    }

    keep(w, c, &added);
    if (w->hub->node)
        feed_send_compact(w, c, &added);
}

// One that was lost on the way leaves a hole in the serials, and its viewers then join again.
void channel_receive(world *w, channel *c, kept_issue made) {
    if (c->key.form != FORM_SHELL && made.issue.fields && has_joins(&made.issue, made.issue.fields))
        c->next_join = made.made_at + seconds_between_joins;
    keep(w, c, &made);
}

// Only an input, or a drift too slow to show, can end a rest.
static bool is_resting(const world *w, const channel *c, double now, double *next) {
    const kept_issue *last = channel_newest(c);
    if (c->unchanged_issues < RESTING_ISSUES || last->issue.version < w->input_version ||
        now >= last->made_at + 1 / resting_rate)
        return false;
    *next = fmin(*next, last->made_at + 1 / resting_rate);
    return true;
}

// Where the encoder cannot keep to its budget, the channel keeps to its cap by skipping ticks.
static bool is_due(world *w, channel *c, bool may_join, double now, double *next) {
    bool is_new = c->cadence.version != w->field_version;
    if (!is_new && !may_join)
        return false;
    if (!allowance_is_open(&c->allowance, now, next) || (!may_join && is_resting(w, c, now, next)))
        return false;
    return !is_new || cadence_take_version(&c->cadence, w->field_version, now, next);
}

void channel_advance(world *w, channel *c, wishes wished, double now, double *next) {
    if (c->stream.is_encoding)
        return;
    const kept_issue *last = channel_newest(c);
    bool has_failed = last && last->issue.fields == 0 && last->issue.version == w->field_version;
    bool wants_joins = wished.wants_joins && !has_failed;
    bool may_join = wants_joins && now >= c->next_join;
    if (wants_joins && !may_join)
        *next = fmin(*next, c->next_join);
    if (!is_due(w, c, may_join, now, next))
        return;

    if (may_join)
        c->next_join = now + seconds_between_joins;
    c->cap = wished.cap;
    double budget_bytes = bytes_for_tick(w, c->key, c->cap);
    double header_bytes = HEADER_BYTES * __builtin_popcount(wished.fields);
    stream_order order = {
        .type = encoder_of(c->key.form, &w->broadcast.about),
        .fields = wished.fields,
        .wants_joins = may_join,
        .budget_bytes = fmax(budget_bytes - header_bytes, budget_bytes / 4),
        .tier = c->key.tier,
        .reel = 2 * (c->key.tier * RATE_COUNT + c->key.rate_index) + c->key.is_paired,
        .shrink = tier_shrink(c->key.tier, &w->broadcast.about),
        .publish = publish,
    };
    stream_request(w, &c->stream, &order);
}
