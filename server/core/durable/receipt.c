#include "server/core/durable/receipt.h"

#include <stdlib.h>

#include "server/core/hub_private.h"

typedef struct receipt {
    waiter waiter;
    hub *hub;
    world *world;
    size_t *held;
    responder responder;
    json_t *body;
    fault *failure; // The answer's own, or NULL.
} receipt;

static void pass_on(waiter *self, const fault *f) {
    receipt *r = (receipt *)self;
    if (r->held)
        --*r->held;
    if (f && !r->failure)
        reply_overrule(r->responder, r->body, f);
    else
        r->responder.respond(r->responder.context, r->body, r->failure);
    json_decref(r->body);
    free(r->failure);
    free(r);
}

static void await_commit(void *context, const json_t *body, const fault *f) {
    receipt *r = context;
    r->body = json_incref((json_t *)body);
    if (f) {
        r->failure = allocate(1, sizeof *f);
        *r->failure = *f;
    }
    if (r->held)
        ++*r->held;
    if (r->world)
        dossier_touch(r->world);
    clerk_await(r->hub, &r->waiter);
}

responder receipt_hold(hub *h, world *w, size_t *held, responder r) {
    if (!h->options.store)
        return r;
    receipt *made = allocate(1, sizeof *made);
    *made = (receipt){
        .waiter = {.release = pass_on, .is_impatient = true},
        .hub = h,
        .world = w,
        .held = held,
        .responder = r,
    };
    return (responder){await_commit, made};
}

void hub_acknowledge(hub *h, responder r) {
    json_t *body = json_pack("{s:b}", "ok", true);
    r = receipt_hold(h, NULL, NULL, r);
    r.respond(r.context, body, NULL);
    json_decref(body);
}
