// A peer's commands, and their replies.

#include <stdlib.h>

#include "server/core/front/mirror.h"
#include "server/core/hub_private.h"
#include "server/core/peer_private.h"

static void send_document(peer *p, const json_t *document) {
    message *m = message_encode(document, p->encoding);
    peer_send(p, m);
    message_release(m);
}

// Each command with an `id` gets its own reply. A failure that none of those tells gets one
// without.
static void send_replies(void *context, const json_t *body, const fault *f) {
    peer *p = context;
    const json_t *parts = json_object_get(body, "replies");
    bool has_told_failure = false;
    if (f && p->world)
        p->world->hub->refusals.by_status[f->status]++;
    for (size_t i = 0; i < (parts ? json_array_size(parts) : 1); i++) {
        const json_t *part = parts ? json_array_get(parts, i) : body;
        if (json_object_get(part, "id")) {
            send_document(p, part);
            has_told_failure |= json_is_false(json_object_get(part, "ok"));
        }
    }
    if (f && !has_told_failure) {
        json_t *failure = json_copy((json_t *)body);
        json_object_del(failure, "replies");
        send_document(p, failure);
        json_decref(failure);
    }
    peer_release(p);
}

static responder respond_to(peer *p) {
    p->holds++;
    return (responder){.respond = send_replies, .context = p};
}

static void take_in(peer *p, const json_t *request, responder r) {
    intake_receive(p->world, &(sender){.caller = &p->caller, .peer = p, .is_live = true}, request,
                   r);
}

void peer_receive(peer *p, const json_t *request) {
    if (p->world)
        peer_check_expiry(p, hub_utc(p->world->hub));
    if (p->world && p->world->mirror)
        errands_receive(p, request, respond_to(p));
    else if (p->world)
        take_in(p, request, respond_to(p));
}

typedef struct passing {
    peer *peer;
    responder responder;
} passing;

static void pass_back(void *context, const json_t *body, const fault *f) {
    passing *held = context;
    held->responder.respond(held->responder.context, body, f);
    peer_release(held->peer);
    free(held);
}

// A front cannot know what its caller's commands cost here, so it reads on, and they are refused.
void peer_pass_on(peer *p, const json_t *request, responder r) {
    hub *h = p->world->hub;
    caller who = p->caller;
    fault f;
    if (!world_check_visit(p->world, &who, &f) || !quota_check_time(h, &who, &f)) {
        reply_refuse_each(r, request, &f);
        return;
    }
    passing *held = allocate(1, sizeof *held);
    *held = (passing){p, r};
    p->holds++;
    double worked = hub_worked(h);
    take_in(p, request, (responder){pass_back, held});
    quota_spend_time(h, &who, hub_worked(h) - worked);
}

void peer_refuse(peer *p, const json_t *id, const fault *f) {
    reply_refuse(respond_to(p), id, f);
}
