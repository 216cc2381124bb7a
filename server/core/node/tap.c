#include "server/core/node/tap.h"

#include <math.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "protocol/tree.h"
#include "server/core/audience.h"
#include "server/core/node/feed.h"
#include "server/core/node/node_private.h"
#include "server/core/node/question.h"
#include "server/core/peer_private.h"

enum {
    // A front that asks for all its worlds at once must not fill the way to NATS with their scenes.
    STATES_IN_FLIGHT = 4
};

static const double retry_seconds = 0.25;
// A world that would have to run on for longer than this lets its viewers go back instead.
static const double longest_catch_up_seconds = 30;

// These two take the head.
static json_t *address(const tap *t, json_t *head) {
    json_object_set_new(head, "world", json_string(t->world->name));
    json_object_set_new(head, "tap", json_integer((json_int_t)t->number));
    return head;
}

static void tell(const tap *t, json_t *head) {
    tether_send(&t->branch->tether, (letter){.head = address(t, head)});
}

// Its guests

typedef struct guest {
    uint64_t connection;
    tap *tap;
    peer *peer; // NULL if it was refused.
} guest;

static int compare_guests(const void *a, const void *b) {
    uint64_t first = ((const guest *)a)->connection;
    uint64_t second = ((const guest *)b)->connection;
    return (first > second) - (first < second);
}

static guest *find_guest(const tap *t, const json_t *map) {
    guest key = {.connection = tree_get_count(map, "connection")};
    guest **found = tfind(&key, &t->guests, compare_guests);
    return found ? *found : NULL;
}

static void dismiss_guest(const guest *g, const fault *reason) {
    tell(g->tap, json_pack("{s:s, s:I, s:o}", "type", "dismiss", "connection",
                           (json_int_t)g->connection, "fault", letter_write_fault(reason)));
}

static void note_ending(void *context) {
    const guest *g = context;
    if (g->peer && peer_ending(g->peer))
        dismiss_guest(g, peer_ending(g->peer));
}

// A kicked guest's address keeps out only those who arrive from it, and not those who were there.
static bool admit(const world *w, caller who, bool is_arriving, fault *f) {
    if (!is_arriving)
        who.address[0] = '\0';
    return hub_reach(w->hub, &who, w->name, f) != NULL;
}

static void add_guest(tap *t, const json_t *described, bool is_arriving) {
    if (find_guest(t, described))
        return;
    guest *g = allocate(1, sizeof *g);
    *g = (guest){tree_get_count(described, "connection"), .tap = t};
    CHECK(tsearch(g, &t->guests, compare_guests));
    caller who = letter_read_caller(json_object_get(described, "caller"));
    fault f;
    if (!admit(t->world, who, is_arriving, &f)) {
        dismiss_guest(g, &f);
        return;
    }
    peer_options options = {
        .caller = &who,
        .is_event_stream = !letter_flag(described, "is_socket"),
        .wake = note_ending,
        .context = g,
    };
    g->peer = peer_join(t->world, &options, g->connection);
    snprintf(g->peer->name, sizeof g->peer->name, "%s", letter_text(described, "name"));
}

static void take_join(tap *t, const letter *l) {
    const json_t *described = json_object_get(l->head, "peer");
    add_guest(t, described, true);
    if (letter_flag(l->head, "wants_welcome"))
        tell(t, json_pack("{s:s, s:I}", "type", "welcome", "connection",
                          (json_int_t)tree_get_count(described, "connection")));
}

static void destroy_guest(void *g) {
    peer_detach(((guest *)g)->peer);
    free(g);
}

static void remove_guest(tap *t, const letter *l) {
    guest *g = find_guest(t, l->head);
    if (!g)
        return;
    tdelete(g, &t->guests, compare_guests);
    destroy_guest(g);
}

// A subscription counts from now, though the reply to its array may wait for many ticks.
static void pass_on(const guest *g, const letter *l, question *q) {
    g->peer->has_subscribed = false;
    peer_pass_on(g->peer, json_object_get(l->head, "request"), question_responder(q));
    if (g->peer->has_subscribed)
        tell(g->tap, json_pack("{s:s, s:I, s:b}", "type", "answer", "errand",
                               (json_int_t)tree_get_count(l->head, "errand"), "has_more", true));
}

static void take_request(branch *b, tap *t, const letter *l) {
    question *q = question_begin(b, l);
    const guest *g = t ? find_guest(t, l->head) : NULL;
    if (!g || !json_object_get(l->head, "request") || b->hub->is_closing)
        question_deflect(q);
    else if (!g->peer || !g->peer->world)
        question_fail(q, &(fault){STATUS_PERMISSION_DENIED, .message = "the session has ended"});
    else
        pass_on(g, l, q);
}

// Its life

static void close_tap(tap *t) {
    LIST_REMOVE(t, link);
    tdestroy(t->guests, destroy_guest);
    json_decref(t->wishes);
    audience_wake(t->world);
    free(t);
}

static json_t *describe_ending(const fault *reason) {
    return json_pack("{s:s, s:o*}", "type", "ended", "fault", letter_write_fault(reason));
}

void taps_dismiss(world *w, const fault *reason) {
    for (tap *t = LIST_FIRST(&w->taps), *following; t; t = following) {
        following = LIST_NEXT(t, link);
        tell(t, describe_ending(reason));
        close_tap(t);
    }
}

static tap *find_tap(const world *w, const branch *b) {
    tap *t;
    LIST_FOREACH(t, &w->taps, link) {
        if (t->branch == b)
            return t;
    }
    return NULL;
}

void taps_lose_branch(branch *b) {
    world *w;
    TAILQ_FOREACH(w, &b->hub->worlds, link) {
        tap *t = find_tap(w, b);
        if (t)
            close_tap(t);
    }
}

// A restored world stands at its last commit, and viewers have seen the ticks after that. Running
// those again gives the same fluid, so for them time does not go back.
static void catch_up(const tap *t) {
    world *w = t->world;
    uint64_t reached = state_next_tick(&w->state) - 1 + pace_steps_left(&w->pace);
    double most_ticks = longest_catch_up_seconds * world_scene(w)->tick_rate;
    if (t->seen_epoch == w->epoch && t->seen_tick > reached && !w->pace.is_paused &&
        (double)(t->seen_tick - reached) <= most_ticks)
        pace_add_ticks(&w->pace, t->seen_tick - reached);
}

static void open_tap(branch *b, world *w, const letter *l) {
    tap *t = allocate(1, sizeof *t);
    *t = (tap){
        .branch = b,
        .world = w,
        .number = tree_get_count(l->head, "tap"),
        .is_waiting = true,
        .seen_epoch = tree_get_count(l->head, "epoch"),
        .seen_tick = tree_get_count(l->head, "tick"),
        .seen_seq = tree_get_count(l->head, "seq"),
    };
    LIST_INSERT_HEAD(&w->taps, t, link);
    const json_t *newest_first = json_object_get(l->head, "peers");
    for (size_t i = json_array_size(newest_first); i-- > 0;)
        add_guest(t, json_array_get(newest_first, i), false);
    catch_up(t);
    audience_wake(w);
}

static void refuse_tap(branch *b, const letter *l) {
    json_t *head = describe_ending(NULL);
    json_object_set(head, "world", json_object_get(l->head, "world"));
    json_object_set(head, "tap", json_object_get(l->head, "tap"));
    tether_send(&b->tether, (letter){.head = head});
}

void tap_take_letter(branch *b, const letter *l) {
    world *w = hub_find_world(b->hub, letter_text(l->head, "world"));
    tap *t = w ? find_tap(w, b) : NULL;
    if (t && (letter_is(l, "attach") || letter_is(l, "detach"))) {
        close_tap(t);
        t = NULL;
    }
    if (letter_is(l, "request"))
        take_request(b, t, l);
    else if (letter_is(l, "attach") && w && !b->hub->is_closing)
        open_tap(b, w, l);
    else if (letter_is(l, "attach"))
        refuse_tap(b, l);
    else if (t && letter_is(l, "join"))
        take_join(t, l);
    else if (t && letter_is(l, "leave"))
        remove_guest(t, l);
    else if (t && letter_is(l, "wish"))
        feed_take_wishes(t, json_object_get(l->head, "wishes"));
}

// News

// Returns false if there was no room for it.
static bool send_state(const tap *t) {
    const world *w = t->world;
    byte_buffer events = {0};
    logged_event *event;
    STAILQ_FOREACH(event, &w->events.events, link) {
        if (event->seq <= t->seen_seq)
            continue;
        const message *text = parcel_message(&event->parcel, ENCODING_JSON);
        byte_buffer_append(&events, text->bytes, text->size);
        byte_buffer_append(&events, "\n", 1);
    }
    const edition *latest = state_latest(&w->state);
    json_t *head = json_pack("{s:s, s:b, s:o, s:s, s:O, s:O, s:I}", "type", "state",
                             "wants_receipt", true, "standing", feed_describe_standing(w),
                             "backend", world_backend(w), "scene", latest->scene->document,
                             "owners", latest->owners, "seq", (json_int_t)w->events.last_seq);
    bool is_sent =
        tether_try(&t->branch->tether, (letter){address(t, head), events.data, events.length});
    byte_buffer_clear(&events);
    return is_sent;
}

static bool is_catching_up(const tap *t) {
    const world *w = t->world;
    return t->seen_epoch == w->epoch && t->seen_tick > w->state.tick &&
           w->pace.step_goal > w->pace.finished;
}

static void offer_state(tap *t, double now) {
    branch *b = t->branch;
    if (!t->is_waiting || is_catching_up(t) || b->unreceipted_states >= STATES_IN_FLIGHT ||
        now < b->crowded_until)
        return;
    if (send_state(t)) {
        t->is_waiting = false;
        b->unreceipted_states++;
    } else {
        b->crowded_until = now + retry_seconds;
    }
}

void taps_advance(world *w, double now, double *next) {
    tap *t;
    LIST_FOREACH(t, &w->taps, link) {
        offer_state(t, now);
        if (t->is_waiting && now < t->branch->crowded_until)
            *next = fmin(*next, t->branch->crowded_until);
    }
}

void taps_wake_waiting(const branch *b) {
    world *w;
    TAILQ_FOREACH(w, &b->hub->worlds, link) {
        const tap *t = find_tap(w, b);
        if (t && t->is_waiting)
            audience_wake(w);
    }
}

// A new scene comes with its standing, or a demo's visitors could hear what has replaced it.
void taps_tell(world *w, const char *type, const json_t *news) {
    json_t *stood = json_object_get(news, "scene") ? feed_describe_standing(w) : NULL;
    const tap *t;
    LIST_FOREACH(t, &w->taps, link) {
        if (!t->is_waiting)
            tell(t, json_pack("{s:s, s:O, s:O*}", "type", type, "news", news, "standing", stood));
    }
    json_decref(stood);
}
