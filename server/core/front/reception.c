#include "server/core/front/reception.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/audience.h"
#include "server/core/front/front_private.h"
#include "server/core/front/mirror.h"
#include "server/core/front/replica.h"
#include "server/core/peer_private.h"
#include "server/core/remote/issue_letter.h"

static const double fresh_seconds = 0.1;

// Listening

static void listen_to(const world *w, topic source, bool is_wanted) {
    cluster *c = w->hub->front->cluster;
    c->listen(c, source.text, is_wanted);
}

static void tune(world *w, const char *part, bool *is_taken, bool is_wanted) {
    if (*is_taken != is_wanted)
        listen_to(w, topic_of_feed(w->mirror->reception.node_id, w->name, part), is_wanted);
    *is_taken = is_wanted;
}

static void tune_all(world *w, const wishlist *all, bool wants_summaries) {
    reception *r = &w->mirror->reception;
    tune(w, FEED_PLAIN, &r->takes_plain, all->watched_plain_fields != 0);
    tune(w, FEED_SUMMARY, &r->takes_summaries, wants_summaries);
    for (size_t place = 0; place < CHANNEL_COUNT; place++) {
        bool is_wanted = all->of_channels[place].fields != 0;
        if (r->takes_channel[place] != is_wanted)
            listen_to(w, topic_of_channel(r->node_id, w->name, place), is_wanted);
        r->takes_channel[place] = is_wanted;
    }
}

void reception_open(world *w, const char *node_id) {
    reception *r = &w->mirror->reception;
    snprintf(r->node_id, sizeof r->node_id, "%s", node_id);
    listen_to(w, topic_of_feed(node_id, w->name, FEED_NEWS), true);
}

void reception_close(world *w) {
    reception *r = &w->mirror->reception;
    tune_all(w, &(wishlist){0}, false);
    listen_to(w, topic_of_feed(r->node_id, w->name, FEED_NEWS), false);
    reception_forget(w);
    *r = (reception){0};
}

static void forget_summary(reception *r) {
    json_decref(r->summary);
    r->summary = NULL;
}

static void forget_wish(reception *r) {
    json_decref(r->wished);
    r->wished = NULL;
}

void reception_forget(world *w) {
    reception *r = &w->mirror->reception;
    forget_summary(r);
    forget_wish(r);
    r->plain_version = 0;
}

void reception_freshen(world *w) {
    reception *r = &w->mirror->reception;
    double stale_time = hub_now(w->hub) - fresh_seconds;
    if (r->summary_time < stale_time && tree_get_count(r->summary, "tick") != w->state.tick)
        forget_summary(r);
    if (r->plain_time < stale_time && w->broadcast.newest_plain.tick != w->state.tick)
        issue_clear(&w->broadcast.newest_plain);
}

// Wishing

static json_t *describe_channels(const wishlist *all) {
    json_t *channels = json_array();
    for (size_t place = 0; place < CHANNEL_COUNT; place++) {
        const wishes *wished = &all->of_channels[place];
        if (wished->fields)
            json_array_append_new(channels, json_pack("{s:i, s:i, s:b, s:f}", "place", (int)place,
                                                      "fields", (int)wished->fields, "joins",
                                                      wished->wants_joins, "cap", wished->cap));
    }
    return channels;
}

// No faster than a viewer may be sent them. Powers of two keep the wish from changing at each
// frame.
static double limit_plain_rate(world *w, double rate, double now) {
    double share = egress_share(&w->hub->egress, now);
    double fastest = 0;
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        const message *frame = w->broadcast.newest_plain.alone[i];
        if (frame)
            fastest = fmax(fastest, share / (double)frame->size);
    }
    return fastest > 0 ? fmin(rate, exp2(ceil(log2(fastest)))) : rate;
}

static void wish(world *w, const wishlist *all, double summary_rate) {
    reception *r = &w->mirror->reception;
    json_t *wished = json_pack(
        "{s:o, s:i, s:f, s:b, s:f, s:b}", "channels", describe_channels(all), "plain_fields",
        (int)all->watched_plain_fields, "plain_rate", all->plain_rate, "lacks_plain",
        (all->watched_plain_fields & ~w->broadcast.newest_plain.fields) != 0, "summary_rate",
        summary_rate, "lacks_summary", summary_rate > 0 && !r->summary);
    if (!json_equal(wished, r->wished))
        mirror_tell(w, json_pack("{s:s, s:O}", "type", "wish", "wishes", wished));
    json_decref(r->wished);
    r->wished = wished;
}

void reception_advance(world *w, double now, double *next) {
    wishlist all = {0};
    broadcast_hear(w, &all, now, next);
    if (!w->mirror->is_attached)
        return;
    double summary_rate = 0;
    FOR_EACH_PEER(p, w) {
        summary_rate = fmax(summary_rate, p->summaries.rate);
    }
    if (summary_rate == 0)
        forget_summary(&w->mirror->reception);
    all.plain_rate = limit_plain_rate(w, all.plain_rate, now);
    broadcast_keep_wished(w, &all);
    tune_all(w, &all, summary_rate > 0);
    wish(w, &all, summary_rate);
}

// Receiving

void reception_note_tick(world *w, uint64_t tick) {
    if (tick > w->state.tick)
        w->state.tick = tick;
}

// The node has kept to its rate already, by its own clock. To wait for ours would only add delay.
static void excuse_from_waiting(cadence *own, const letter *l) {
    if (own->rate >= letter_real(l->head, "rate"))
        own->slot = -INFINITY;
}

// Ends the frames of those who need a field that the node could not fit into its letter.
static void refuse_left_out(world *w, field_set left_out) {
    if (!left_out)
        return;
    subject about = subject_of(world_scene(w));
    double mebibytes = (double)w->hub->front->cluster->most_letter_bytes / (1 << 20);
    FOR_EACH_PEER(p, w) {
        field_set lacking = p->view.codec == CODEC_PLAIN ? p->view.fields & left_out : 0;
        if (!lacking)
            continue;
        fault f;
        fail(&f, STATUS_TOO_LARGE,
             "with `%s`, a tick's plain frames are over the %g MiB that a cluster relays, so yours "
             "have stopped; subscribe to fewer fields, or with `codec: compact`",
             about.fields[__builtin_ctz(lacking)].name, mebibytes);
        view_subscribe(&p->view, world_scene(w), &(subscribe_args){0});
        peer_refuse(p, NULL, &f);
    }
    // One who asks for the same before the next wish needs an answer too.
    forget_wish(&w->mirror->reception);
}

// The node sends a version again for a front that lacks it, and those who have it see no news.
static void take_plain(world *w, const letter *l, issue *made) {
    reception *r = &w->mirror->reception;
    if (made->version != r->plain_version)
        w->field_version++;
    r->plain_version = made->version;
    r->plain_time = hub_now(w->hub);
    made->version = w->field_version;
    issue_clear(&w->broadcast.newest_plain);
    w->broadcast.newest_plain = *made;
    FOR_EACH_PEER(p, w) {
        excuse_from_waiting(&p->view.cadence, l);
    }
    refuse_left_out(w, (field_set)tree_get_count(l->head, "left_out"));
}

static void take_frames(world *w, const letter *l) {
    issue made;
    if (!issue_read(l, &made))
        return;
    reception_note_tick(w, made.tick);
    uint64_t place = tree_get_count(l->head, "place");
    if (letter_is(l, "plain") && w->mirror->reception.takes_plain)
        take_plain(w, l, &made);
    else if (letter_is(l, "compact") && place < CHANNEL_COUNT && w->broadcast.channels[place])
        channel_receive(w, w->broadcast.channels[place],
                        (kept_issue){made, tree_get_count(l->head, "serial"),
                                     tree_get_count(l->head, "previous"), hub_now(w->hub)});
    else
        issue_clear(&made);
}

static void take_summary(world *w, const letter *l) {
    reception *r = &w->mirror->reception;
    json_t *summary = letter_map(l->head, "news");
    w->summary_version += !json_equal(summary, r->summary);
    forget_summary(r);
    r->summary = json_incref(summary);
    r->summary_time = hub_now(w->hub);
    reception_note_tick(w, tree_get_count(summary, "tick"));
    FOR_EACH_PEER(p, w) {
        excuse_from_waiting(&p->summaries, l);
    }
}

void reception_take_letter(world *w, const letter *l) {
    if (strcmp(letter_text(l->head, "from"), w->mirror->reception.node_id) != 0)
        return;
    if (letter_is(l, "presence")) {
        audience_show_presence(w, json_incref(letter_map(l->head, "news")));
        return;
    }
    if (!w->mirror->is_attached || tree_get_count(l->head, "epoch") != w->epoch)
        return;
    if (letter_is(l, "standing"))
        replica_take_standing(w, letter_map(l->head, "news"));
    else if (letter_is(l, "summary"))
        take_summary(w, l);
    else
        take_frames(w, l);
    audience_wake(w);
}
