// The worlds of the scenes that the operator names: each resumes, unless its scene has changed.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/core/audience.h"
#include "server/core/durable/dormant.h"
#include "server/core/durable/revival.h"
#include "server/core/gate.h"
#include "server/core/hub_private.h"

typedef struct serving {
    hub *hub;
    char name[SCENE_NAME_SIZE];
    scene *description;
    uint64_t source;
    world_origin origin;
    responder responder;
} serving;

static void conclude(serving *s, const fault *f) {
    if (f)
        reply_refuse(s->responder, NULL, f);
    else
        hub_acknowledge(s->hub, s->responder);
    scene_destroy(s->description);
    free(s);
}

static void start_anew(serving *s) {
    world_options options = {.replace = true, .source = s->source, .origin = s->origin};
    hub_create_world(s->hub, NULL, s->name, s->description, &options, s->responder);
    free(s);
}

static void finish_saving(void *context, const json_t *body, const fault *f) {
    (void)body;
    if (f)
        conclude(context, f);
    else
        start_anew(context);
}

static void save_and_start_anew(serving *s, world *w) {
    if (w->stopped.status != STATUS_OK || (w->state.tick == 0 && w->journal.count == 0)) {
        start_anew(s);
        return;
    }
    json_t *name = json_sprintf(AUTOMATIC_SAVE_PREFIX "%" PRIu64, w->epoch);
    hub_log(s->hub, LOG_INFO,
            "world %s starts anew, since its scene has changed; what it was is the save %s",
            s->name, json_string_value(name));
    json_t *request = json_pack("{s:s, s:o}", "op", command_names[OP_SAVE], "name", name);
    gate_apply(w, &(sender){0}, request, (responder){finish_saving, s});
    json_decref(request);
}

static void note_origin(const serving *s, world *w) {
    if (!w->dossier.is_served || w->origin == s->origin)
        return;
    w->origin = s->origin;
    dossier_touch(w);
    audience_wake(w);
}

static void take_over(void *context, const fault *f) {
    serving *s = context;
    world *w = hub_find_world(s->hub, s->name);
    fault reason;
    if (f) {
        fail(&reason, STATUS_UNAVAILABLE,
             "its stored world cannot be restored: %s; serve without this scene and delete the "
             "world, or use another --data",
             f->message);
        conclude(s, &reason);
    } else if (!w) {
        start_anew(s);
    } else if (w->dossier.source == s->source) {
        note_origin(s, w);
        conclude(s, NULL);
    } else {
        save_and_start_anew(s, w);
    }
}

void hub_serve_world(hub *h, const char *name, scene *description, uint64_t source,
                     world_origin origin, responder r) {
    fault f;
    if (!bulletins_check_webhooks(h, description->document, &f)) {
        scene_destroy(description);
        reply_refuse(r, NULL, &f);
        return;
    }
    serving *s = allocate(1, sizeof *s);
    // A note holds 63 bits, and zero is no source.
    *s = (serving){h, .description = description, .source = source >> 1 | 1, .origin = origin,
                   .responder = r};
    snprintf(s->name, sizeof s->name, "%s", name);
    if (dormant_note(h, name))
        revival_start(h, name, take_over, s);
    else
        take_over(s, NULL);
}
