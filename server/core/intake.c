#include "server/core/intake.h"

#include <stdlib.h>

#include "server/core/hub_private.h"
#include "server/core/peer_private.h"
#include "server/core/permit.h"
#include "server/core/reply.h"

typedef struct waiting_request {
    task task;
    STAILQ_ENTRY(waiting_request) link;
    world *world;
    sender from;
    caller caller; // What `from` points to, unless it is the operator.
    json_t *request;
    responder responder;
    album known; // The scene's, when the decoding began.
    request_assets assets;
} waiting_request;

void intake_line_init(intake_line *line) {
    STAILQ_INIT(&line->requests);
    line->count = 0;
}

// Assets that the gate will refuse are not worth decoding.
static bool needs_decoding(const world *w, const caller *who, const json_t *request) {
    fault ignored;
    return !w->is_closed && assets_are_in(request) &&
           caller_check_role(who, w->name, ROLE_PLAY, &ignored) &&
           permit_images(who, world_scene(w), &ignored);
}

static void decode_assets(task *t) {
    waiting_request *waiting = (waiting_request *)t;
    request_assets *assets = &waiting->assets;
    bool is_array = json_is_array(waiting->request);
    size_t count = is_array ? json_array_size(waiting->request) : 1;
    for (size_t i = 0; i < count && !assets->faulty_command; i++) {
        const json_t *sent = is_array ? json_array_get(waiting->request, i) : waiting->request;
        if (!album_gather(&assets->decoded, sent, NULL,
                          (const album *const[]){&waiting->known, NULL}, &assets->fault))
            assets->faulty_command = sent;
    }
}

static void finish_decoding(task *t);

static void start_decoding(waiting_request *waiting) {
    waiting->task = (task){.run = decode_assets, .finish = finish_decoding};
    waiting->known = album_copy(&world_scene(waiting->world)->album);
    hub_submit(waiting->world->hub, LANE_POOL, &waiting->task);
}

// Returns the next in its line, or NULL. Answering the last may free the peer.
static waiting_request *pass_to_gate(waiting_request *waiting) {
    waiting_request *next = STAILQ_NEXT(waiting, link);
    if (waiting->from.peer) {
        intake_line *line = &waiting->from.peer->intake;
        STAILQ_REMOVE_HEAD(&line->requests, link);
        line->count--;
    }
    world *w = waiting->world;
    if (w->is_closed) {
        fault f;
        fail(&f, w->hub->is_closing ? STATUS_UNAVAILABLE : STATUS_NOT_FOUND,
             "the world ended while an image or a mesh was being decoded");
        reply_refuse(waiting->responder, command_id(waiting->request), &f);
    } else {
        gate_apply(w, &waiting->from, waiting->request, waiting->responder);
    }
    json_decref(waiting->request);
    album_clear(&waiting->known);
    album_clear(&waiting->assets.decoded);
    free(waiting);
    world_release(w);
    return next;
}

static void finish_decoding(task *t) {
    waiting_request *next = pass_to_gate((waiting_request *)t);
    while (next && !needs_decoding(next->world, next->from.caller, next->request))
        next = pass_to_gate(next);
    if (next)
        start_decoding(next);
}

static bool check_room(const world *w, size_t ahead, fault *f) {
    if (ahead >= INTAKE_MAX_WAITING)
        return fail(f, STATUS_RESOURCE_EXHAUSTED,
                    "at most %d messages may wait behind an image or a mesh; wait for its reply",
                    INTAKE_MAX_WAITING);
    return world_check_backlog(w, 1, f);
}

void intake_receive(world *w, const sender *from, const json_t *request, responder r) {
    intake_line *line = from->peer ? &from->peer->intake : NULL;
    size_t ahead = line ? line->count : 0;
    if (ahead == 0 && !needs_decoding(w, from->caller, request)) {
        gate_apply(w, from, request, r);
        return;
    }
    fault f;
    if (!quota_check(w->hub, from->caller, &f) || !check_room(w, ahead, &f)) {
        reply_refuse(r, command_id(request), &f);
        return;
    }
    if (needs_decoding(w, from->caller, request))
        quota_spend(w->hub, from->caller, QUOTA_UPLOAD_COST);

    waiting_request *waiting = allocate(1, sizeof *waiting);
    waiting->world = w;
    waiting->from = (sender){.peer = from->peer, .is_live = true, .assets = &waiting->assets};
    if (from->caller) {
        waiting->caller = *from->caller;
        waiting->from.caller = &waiting->caller;
    }
    waiting->request = json_incref((json_t *)request);
    waiting->responder = r;
    world_hold(w);
    if (line) {
        STAILQ_INSERT_TAIL(&line->requests, waiting, link);
        line->count++;
    }
    if (ahead == 0)
        start_decoding(waiting);
}
