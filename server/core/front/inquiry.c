#include "server/core/front/inquiry.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/front/front_private.h"
#include "server/core/remote/card.h"

// After a node has said that it lacks the world, unless news of the world comes first.
static const double retry_seconds = 0.2;

typedef struct inquiry {
    errand errand;
    TAILQ_ENTRY(inquiry) link; // While it waits for a node.
    hub *hub;
    inquiry_order order;
    char world_name[2 * SCENE_NAME_SIZE]; // One that is too long stays so.
    char node_id[MEMBER_ID_SIZE];
    double retry_time;
    double deadline;
    trunk *placed_on;

    json_t *answer;
    byte_buffer received;
} inquiry;

static void conclude(inquiry *q, const fault *f) {
    q->order.take_answer(q->order.context, f ? NULL : q->answer, &q->received, f);
    json_decref(q->order.question);
    json_decref(q->answer);
    byte_buffer_clear(&q->order.body);
    byte_buffer_clear(&q->received);
    q->hub->holds--;
    free(q);
}

static void wait_for_node(inquiry *q, double seconds) {
    q->retry_time = hub_now(q->hub) + seconds;
    TAILQ_INSERT_TAIL(&q->hub->front->waiting_inquiries, q, link);
}

static void end_placement(inquiry *q) {
    if (q->placed_on)
        q->placed_on->placements--;
    q->placed_on = NULL;
}

// A body may be as large as a world, so its memory is taken in a way that can fail.
static void begin_answer(inquiry *q, const letter *l) {
    size_t size = tree_get_count(l->head, "size");
    q->answer = json_incref(letter_map(l->head, "answer"));
    q->received.data = calloc(size + 1, 1);
    q->received.capacity = q->received.data ? size + 1 : 0;
}

static bool check_answer(const inquiry *q, fault *f) {
    if (!q->received.data)
        return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory for the answer");
    return (q->answer && q->received.length + 1 == q->received.capacity) ||
           fail(f, STATUS_INTERNAL, "the node's answer cannot be read");
}

static void take_answer(errand *e, const letter *l) {
    inquiry *q = (inquiry *)e;
    end_placement(q);
    if (!e->trunk && letter_flag(l->head, "elsewhere")) {
        wait_for_node(q, retry_seconds);
        return;
    }
    if (!q->received.data)
        begin_answer(q, l);
    if (l->size < q->received.capacity - q->received.length)
        byte_buffer_append(&q->received, l->body, l->size);
    if (e->trunk)
        return;
    fault f = letter_read_fault(json_object_get(l->head, "fault"));
    if (f.status == STATUS_OK)
        check_answer(q, &f);
    conclude(q, f.status == STATUS_OK ? NULL : &f);
}

static void give_up(errand *e, const fault *f) {
    inquiry *q = (inquiry *)e;
    end_placement(q);
    if (!q->order.is_repeatable) {
        conclude(q, f);
        return;
    }
    q->order.is_repeatable = false;
    json_decref(q->answer);
    q->answer = NULL;
    byte_buffer_clear(&q->received);
    q->deadline = hub_now(q->hub) + FRONT_PATIENCE_SECONDS;
    wait_for_node(q, 0);
}

static bool is_to_be_placed(const inquiry *q) {
    return q->order.may_place && !card_owner(q->hub->front->cluster, q->world_name);
}

static trunk *choose_trunk(const inquiry *q) {
    if (q->world_name[0] && !is_to_be_placed(q))
        return trunk_find(q->hub, card_owner(q->hub->front->cluster, q->world_name));
    return q->node_id[0] ? trunk_find(q->hub, q->node_id) : trunk_find_roomiest(q->hub);
}

static bool send_to(inquiry *q, trunk *t, fault *f) {
    json_t *head = json_pack("{s:s, s:s, s:b, s:O}", "type", "question", "world", q->world_name,
                             "may_place", q->order.may_place, "question", q->order.question);
    if (!trunk_send_errand(t, &q->errand, (letter){head, q->order.body.data, q->order.body.length},
                           f))
        return false;
    if (is_to_be_placed(q)) {
        q->placed_on = t;
        t->placements++;
    }
    return true;
}

// Sends it, or has it wait for a node, unless it fails.
static bool send_or_wait(inquiry *q, double now, fault *f) {
    bool has_world = q->world_name[0] != '\0';
    if (has_world && !q->order.may_create && !front_reach(q->hub, NULL, q->world_name, f))
        return false;
    if (now >= q->deadline || q->hub->is_closing)
        return front_fail_for_node(q->hub, f);
    trunk *t = choose_trunk(q);
    if (t)
        return send_to(q, t, f);
    if (!has_world)
        return front_fail_for_node(q->hub, f);
    wait_for_node(q, retry_seconds);
    return true;
}

static void attempt(inquiry *q, double now) {
    fault f;
    if (!send_or_wait(q, now, &f))
        conclude(q, &f);
}

void inquiry_start(hub *h, const inquiry_order *order) {
    double now = hub_now(h);
    inquiry *q = allocate(1, sizeof *q);
    *q = (inquiry){
        .errand = {.take_answer = take_answer, .give_up = give_up},
        .hub = h,
        .order = *order,
        .deadline = now + FRONT_PATIENCE_SECONDS,
    };
    snprintf(q->world_name, sizeof q->world_name, "%s", order->world_name ? order->world_name : "");
    snprintf(q->node_id, sizeof q->node_id, "%s", order->node_id ? order->node_id : "");
    h->holds++;
    attempt(q, now);
}

void inquiries_note_world(hub *h, const char *world_name) {
    inquiry *q;
    TAILQ_FOREACH(q, &h->front->waiting_inquiries, link) {
        if (strcmp(q->world_name, world_name) == 0)
            q->retry_time = -INFINITY;
    }
}

// The front's beats come often enough for these times.
void inquiries_advance(hub *h, double now) {
    for (inquiry *q = TAILQ_FIRST(&h->front->waiting_inquiries), *following; q; q = following) {
        following = TAILQ_NEXT(q, link);
        if (now < q->retry_time && !h->is_closing)
            continue;
        TAILQ_REMOVE(&h->front->waiting_inquiries, q, link);
        attempt(q, now);
    }
}
