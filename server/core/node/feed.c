#include "server/core/node/feed.h"

#include <math.h>

#include "protocol/tree.h"
#include "server/core/audience.h"
#include "server/core/digest.h"
#include "server/core/node/node_private.h"
#include "server/core/node/tap.h"
#include "server/core/remote/issue_letter.h"
#include "server/core/report.h"

enum {
    MOST_HEAD_BYTES = 1024 // Of an issue's letter.
};

// Only a `hello` needs the tick, and frames bring it too.
static const double standings_per_second = 5;

// Sending

static topic topic_of(const world *w, const char *part) {
    return topic_of_feed(node_id(w->hub), w->name, part);
}

static json_t *start_head(const world *w, const char *type) {
    return json_pack("{s:s, s:s, s:s, s:I}", "type", type, "from", node_id(w->hub), "world",
                     w->name, "epoch", (json_int_t)w->epoch);
}

// Takes the document.
static void send_news(const world *w, const char *type, json_t *news) {
    json_t *head = start_head(w, type);
    json_object_set_new(head, "news", news);
    topic to = topic_of(w, FEED_NEWS);
    letter_post(w->hub->node->cluster, &to, (letter){.head = head}, false);
}

// Takes the head. What is dropped here is made again, or a world at rest would never show it.
static void send_newest(world *w, topic to, letter l, cadence *sent) {
    if (!letter_post(w->hub->node->cluster, &to, l, true))
        sent->version = 0;
}

static void send_issue(world *w, topic to, json_t *head, const issue *made, cadence *sent) {
    byte_buffer body = {0};
    issue_write(made, head, &body);
    send_newest(w, to, (letter){head, body.data, body.length}, sent);
    byte_buffer_clear(&body);
}

// Leaves out the largest frames until the rest fit, so that those who watch only the rest go on.
static void fit_plain(issue *made, size_t most_bytes) {
    size_t bytes = 0;
    size_t largest = 0;
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        const message *frame = made->alone[i];
        bytes += frame ? frame->size : 0;
        if (frame && (!made->alone[largest] || frame->size > made->alone[largest]->size))
            largest = i;
    }
    if (bytes <= most_bytes)
        return;
    made->alone[largest] = NULL;
    made->fields &= ~(1u << largest);
    fit_plain(made, most_bytes);
}

void feed_send_plain(world *w, const issue *made) {
    issue fitted = *made;
    fit_plain(&fitted, w->hub->node->cluster->most_letter_bytes - MOST_HEAD_BYTES);
    json_t *head = start_head(w, "plain");
    json_object_set_new(head, "rate", json_real(w->outflow.plain.rate));
    json_object_set_new(head, "left_out", json_integer(made->fields & ~fitted.fields));
    send_issue(w, topic_of(w, FEED_PLAIN), head, &fitted, &w->outflow.plain);
}

void feed_send_compact(world *w, channel *c, const kept_issue *made) {
    size_t place = broadcast_place(c->key);
    json_t *head = start_head(w, "compact");
    json_object_update_new(head, json_pack("{s:i, s:I, s:I}", "place", (int)place, "serial",
                                           (json_int_t)made->serial, "previous",
                                           (json_int_t)made->previous_serial));
    send_issue(w, topic_of_channel(node_id(w->hub), w->name, place), head, &made->issue,
               &c->cadence);
}

void feed_send_presence(world *w, json_t *news) {
    send_news(w, "presence", news);
}

// Its standing

static double count_particles(const world *w) {
    return stats_find(&w->found.stats, "particles");
}

json_t *feed_describe_standing(const world *w) {
    return json_pack("{s:I, s:I, s:b, s:o*, s:i, s:o}", "epoch", (json_int_t)w->epoch, "tick",
                     (json_int_t)w->state.tick, "paused", w->pace.is_paused, "stopped",
                     letter_write_fault(&w->stopped), "origin", (int)w->origin, "particles",
                     report_number(count_particles(w)));
}

static uint64_t digest_condition(const world *w) {
    const uint64_t parts[] = {w->epoch, w->pace.is_paused, w->stopped.status, w->origin,
                              isnan(count_particles(w))};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        digest = digest_word(digest, parts[i]);
    return digest;
}

// A running world's next standing makes up for one that is lost. Any other goes along the tethers.
void feed_send_standing(world *w) {
    outflow *sent = &w->outflow;
    uint64_t condition = digest_condition(w);
    bool has_changed = sent->condition != condition;
    if (!has_changed && sent->standing_tick == w->state.tick)
        return;
    sent->condition = condition;
    sent->standing_tick = w->state.tick;
    json_t *stood = feed_describe_standing(w);
    if (has_changed || w->pace.is_paused)
        taps_tell(w, "standing", stood);
    else if (!LIST_EMPTY(&w->taps))
        send_news(w, "standing", json_incref(stood));
    json_decref(stood);
}

static void advance_standing(world *w, double now, double *next) {
    outflow *sent = &w->outflow;
    sent->standing.rate = standings_per_second;
    if (sent->condition != digest_condition(w) ||
        (sent->standing_tick != w->state.tick && cadence_take_slot(&sent->standing, now, next)))
        feed_send_standing(w);
}

// Wishes

void feed_take_wishes(tap *t, json_t *wished) {
    outflow *sent = &t->world->outflow;
    json_decref(t->wishes);
    t->wishes = json_incref(wished);
    if (letter_flag(wished, "lacks_plain"))
        sent->plain = cadence_start(sent->plain.rate);
    if (letter_flag(wished, "lacks_summary"))
        sent->summaries = cadence_start(sent->summaries.rate);
    audience_wake(t->world);
}

// A wish may be older than the world's kind.
static void hear_channel(const subject *about, const json_t *wished, wishlist *all) {
    size_t place = tree_get_count(wished, "place");
    field_set fields = (field_set)tree_get_count(wished, "fields");
    double cap = letter_real(wished, "cap");
    if (place >= CHANNEL_COUNT || !(cap > 0) || !broadcast_may_carry(about, place, fields))
        return;
    wishes *sum = &all->of_channels[place];
    sum->cap = sum->fields ? fmin(sum->cap, cap) : cap;
    sum->fields |= fields;
    sum->wants_joins |= letter_flag(wished, "joins");
}

// Returns the highest rate of summaries.
static double hear_taps(world *w, wishlist *all) {
    const subject *about = &w->broadcast.about;
    double summary_rate = 0;
    const tap *t;
    LIST_FOREACH(t, &w->taps, link) {
        const json_t *channels = json_object_get(t->wishes, "channels");
        for (size_t i = 0; i < json_array_size(channels); i++)
            hear_channel(about, json_array_get(channels, i), all);
        all->watched_plain_fields |=
            (field_set)tree_get_count(t->wishes, "plain_fields") & ((1u << about->field_count) - 1);
        all->plain_rate = fmax(all->plain_rate, letter_real(t->wishes, "plain_rate"));
        summary_rate = fmax(summary_rate, letter_real(t->wishes, "summary_rate"));
    }
    return summary_rate;
}

static void set_rate(cadence *c, double rate) {
    if (c->rate != rate)
        *c = (cadence){rate, -INFINITY, c->version};
}

static void order_plain(world *w, wishlist *all, double now, double *next) {
    cadence *sent = &w->outflow.plain;
    set_rate(sent, all->plain_rate);
    all->plain_fields = all->watched_plain_fields;
    all->is_plain_awaited = all->plain_fields && !w->broadcast.plain.is_encoding &&
                            cadence_take_version(sent, w->field_version, now, next);
}

static void advance_summaries(world *w, double rate, double now, double *next) {
    cadence *sent = &w->outflow.summaries;
    set_rate(sent, rate);
    if (!cadence_take_version(sent, w->summary_version, now, next))
        return;
    json_t *head = start_head(w, "summary");
    json_object_set_new(head, "rate", json_real(rate));
    json_object_set_new(head, "news", report_summary(w));
    send_newest(w, topic_of(w, FEED_SUMMARY), (letter){.head = head}, sent);
    if (sent->version == 0)
        *next = fmin(*next, now + 1 / standings_per_second);
}

void feed_advance(world *w, double now, double *next) {
    taps_advance(w, now, next);
    advance_standing(w, now, next);
    w->broadcast.about = subject_of(world_scene(w));
    wishlist all = {0};
    double summary_rate = hear_taps(w, &all);
    order_plain(w, &all, now, next);
    broadcast_make(w, &all, now, next);
    advance_summaries(w, summary_rate, now, next);
}
