#include "server/core/node/question.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/text.h"
#include "server/core/node/feed.h"
#include "server/core/node/node_private.h"
#include "server/core/reply.h"

struct question {
    branch *branch;
    json_t *head;     // Of its letter.
    byte_buffer body; // Likewise, while it waits for its claim.
    bool holds_claim;
};

static const char *world_name_of(const question *q) {
    return letter_text(q->head, "world");
}

question *question_begin(branch *b, const letter *l) {
    question *q = allocate(1, sizeof *q);
    *q = (question){b, .head = json_incref(l->head)};
    b->holds++;
    b->hub->holds++;
    return q;
}

// Answering

// Takes the details and the body. Without details, the front is only told that it is done.
static void conclude(question *q, json_t *details, byte_buffer body) {
    hub *h = q->branch->hub;
    world *w = hub_find_world(h, world_name_of(q));
    // Whoever is told that its ticks have run must find it there on any front.
    if (w && w->pace.is_paused)
        feed_send_standing(w);
    upkeep_report_room(h);
    json_t *errand_number = json_object_get(q->head, "errand");
    if (details) {
        json_object_set_new(details, "type", json_string("answer"));
        json_object_set(details, "errand", errand_number);
        branch_answer(q->branch, details, body);
    } else {
        branch_note_done(q->branch, errand_number);
    }
    if (q->holds_claim)
        claims_drop(h, world_name_of(q));
    branch_release(q->branch);
    json_decref(q->head);
    byte_buffer_clear(&q->body);
    free(q);
    h->holds--;
}

void question_answer(question *q, json_t *answer, byte_buffer body) {
    conclude(q, json_pack("{s:o}", "answer", answer), body);
}

void question_fail(question *q, const fault *f) {
    conclude(q, json_pack("{s:o}", "fault", letter_write_fault(f)), (byte_buffer){0});
}

void question_deflect(question *q) {
    conclude(q, json_pack("{s:b, s:O*}", "elsewhere", true, "tap", json_object_get(q->head, "tap")),
             (byte_buffer){0});
}

static void respond(void *context, const json_t *body, const fault *f) {
    question *q = context;
    json_t *details = NULL;
    if (f || reply_is_asked(json_object_get(q->head, "request")))
        details = json_pack("{s:O, s:o*}", "answer", body, "fault", letter_write_fault(f));
    conclude(q, details, (byte_buffer){0});
}

responder question_responder(question *q) {
    return (responder){respond, q};
}

// Asking

static void examine(question *q, const letter *l) {
    const examiner *asked = &q->branch->hub->node->examiner;
    asked->ask(asked->context, q, l);
}

static void take_claim(void *context, const fault *f) {
    question *q = context;
    q->holds_claim = !f;
    if (f || q->branch->hub->is_closing) {
        question_deflect(q);
        return;
    }
    byte_buffer body = q->body;
    q->body = (byte_buffer){0};
    json_t *head = json_incref(q->head);
    examine(q, &(letter){head, body.data, body.length});
    json_decref(head);
    byte_buffer_clear(&body);
}

void question_take(branch *b, const letter *l) {
    hub *h = b->hub;
    question *q = question_begin(b, l);
    const char *name = world_name_of(q);
    // A name that no world can have needs no claim to be refused.
    bool needs_claim = letter_flag(l->head, "may_place") && text_is_name(name);
    if (h->is_closing || (!needs_claim && text_is_name(name) && !hub_find_world(h, name))) {
        question_deflect(q);
    } else if (needs_claim) {
        byte_buffer_append(&q->body, l->body, l->size);
        claims_obtain(h, name, take_claim, q);
    } else {
        examine(q, l);
    }
}
