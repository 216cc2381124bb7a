// Creating a world. Nothing changes until the device holds it, so a failure costs nothing.

#include <stdio.h>
#include <stdlib.h>

#include "protocol/text.h"
#include "server/core/durable/dormant.h"
#include "server/core/durable/receipt.h"
#include "server/core/hub_private.h"

typedef struct create_task {
    task task;
    hub *hub;
    char name[SCENE_NAME_SIZE];
    checkpoint *start;
    world_options options;
    responder responder;
    sim *made;
    fault fault;
} create_task;

bool hub_check_vacancy(const hub *h, const char *name, bool may_replace, fault *f) {
    if (!health_check_changes(h, f))
        return false;
    if (!text_is_name(name))
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "a world's name is 1 to 64 letters, digits, `_` and `-`, unlike %s",
                    text_quote(name).text);
    if (hub_find_world(h, name))
        return may_replace || fail(f, STATUS_CONFLICT, "the world %s already exists", name);
    if (!may_replace && dormant_has_past(h, name))
        return fail(f, STATUS_CONFLICT,
                    "the world %s is stored, though it is not being served; replace or delete it",
                    name);
    return h->world_count < h->options.limits.worlds ||
           fail(f, STATUS_RESOURCE_EXHAUSTED, "the server holds at most %zu worlds",
                h->options.limits.worlds);
}

static void run_create(task *t) {
    create_task *create = (create_task *)t;
    create->made =
        checkpoint_create_sim(create->start, create->hub->options.device, &create->fault);
}

static void run_discard(task *t) {
    sim_destroy(((create_task *)t)->made);
}

static void finish_refused(task *t) {
    create_task *create = (create_task *)t;
    create->hub->holds--;
    create->hub->outage.loose_sims--;
    reply_refuse(create->responder, NULL, &create->fault);
    checkpoint_destroy(create->start);
    free(create);
}

static void finish_create(task *t) {
    create_task *create = (create_task *)t;
    hub *h = create->hub;
    if (!create->made)
        outage_note_fault(h, &create->fault);
    // Another request may have taken the name, or the last place, in the meantime.
    if (!create->made ||
        !hub_check_vacancy(h, create->name, create->options.replace, &create->fault)) {
        *t = (task){.run = run_discard, .finish = finish_refused};
        hub_submit(h, LANE_DEVICE, t);
        return;
    }
    world *w = hub_find_world(h, create->name);
    w = w ? w : hub_add_world(h, create->name);
    world_start(w, create->start, create->made, &create->options);
    if (create->options.skips_description)
        hub_acknowledge(h, create->responder);
    else
        description_request(w, receipt_hold(h, NULL, NULL, create->responder));
    h->holds--;
    h->outage.loose_sims--;
    free(create);
    pace_answer_steps(&w->pace);
}

void hub_restore_world(hub *h, const char *name, checkpoint *start, const world_options *options,
                       responder r) {
    fault f;
    if (!hub_check_vacancy(h, name, options->replace, &f)) {
        checkpoint_destroy(start);
        reply_refuse(r, NULL, &f);
        return;
    }
    create_task *create = allocate(1, sizeof *create);
    *create = (create_task){
        .task = {.run = run_create, .finish = finish_create},
        .hub = h,
        .start = start,
        .options = *options,
        .responder = r,
    };
    snprintf(create->name, sizeof create->name, "%s", name);
    h->holds++;
    h->outage.loose_sims++;
    hub_submit(h, LANE_DEVICE, &create->task);
}

void hub_create_world(hub *h, const caller *who, const char *name, scene *description,
                      const world_options *options, responder r) {
    fault f;
    if (caller_check_manager(who, &f) && bulletins_check_webhooks(h, description->document, &f)) {
        hub_restore_world(h, name, checkpoint_create(edition_create(description, who)), options, r);
    } else {
        scene_destroy(description);
        reply_refuse(r, NULL, &f);
    }
}
