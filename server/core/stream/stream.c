#include "server/core/stream/stream.h"

#include <stdlib.h>

#include "server/core/audience.h"
#include "server/core/hub_private.h"
#include "server/core/report.h"

// It goes to the device, comes back, goes to the pool, and comes back again.
typedef struct issue_task {
    task task;
    world *world;
    stream *stream;
    stream_order order;
    void *encoder;
    draft draft;
    json_t *bodies;
    issue made;
    bool is_sound;
    fault fault;
} issue_task;

static void clear_issue(issue *i) {
    for (size_t field_index = 0; field_index < MAX_FIELDS; field_index++) {
        message_release(i->alone[field_index]);
        message_release(i->predicted[field_index]);
    }
    *i = (issue){0};
}

void stream_clear(stream *s) {
    clear_issue(&s->newest);
    if (s->is_encoding || !s->encoder)
        return;
    s->type->clear(s->encoder);
    free(s->encoder);
    s->encoder = NULL;
}

static void read_world(task *t) {
    issue_task *making = (issue_task *)t;
    const device_half *half = &making->world->device;
    making->is_sound = !half->is_spoilt && making->order.type->read(making->encoder, half->sim,
                                                                    &making->draft, &making->fault);
}

static void encode(task *t) {
    issue_task *making = (issue_task *)t;
    draft *d = &making->draft;
    making->is_sound = making->order.type->encode(making->encoder, d, &making->fault);
    if (!making->is_sound)
        return;
    making->made.fields = d->fields;
    for (size_t i = 0; i < d->about.field_count; i++) {
        making->made.alone[i] = draft_message(d, i, &d->alone[i], making->bodies);
        making->made.predicted[i] = draft_message(d, i, &d->predicted[i], making->bodies);
    }
}

static void finish_issue(task *t) {
    issue_task *making = (issue_task *)t;
    world *w = making->world;
    stream *s = making->stream;
    s->is_encoding = false;
    if (making->fault.status != STATUS_OK)
        hub_log(w->hub, "world %s lost a frame: %s", w->name, making->fault.message);

    bool is_of_this_epoch = making->draft.epoch == w->epoch;
    if (!making->is_sound || !is_of_this_epoch)
        stream_clear(s);
    if (is_of_this_epoch) {
        clear_issue(&s->newest);
        s->newest = making->made;
        making->order.publish(w, s);
    } else {
        clear_issue(&making->made);
    }
    audience_wake(w);
    draft_clear(&making->draft);
    json_decref(making->bodies);
    free(making);
    world_release(w);
}

// The device's tasks finish in order, so the world's findings are now those of the frames' tick.
static void finish_reading(task *t) {
    issue_task *making = (issue_task *)t;
    if (!making->is_sound) {
        finish_issue(t);
        return;
    }
    making->bodies = report_bodies(making->world);
    *t = (task){.run = encode, .finish = finish_issue};
    hub_submit(making->world->hub, LANE_POOL, t);
}

void stream_request(world *w, stream *s, const stream_order *order) {
    CHECK(!s->is_encoding);
    if (!s->encoder) {
        s->type = order->type;
        s->encoder = allocate(1, s->type->state_bytes);
    }
    issue_task *making = allocate(1, sizeof *making);
    *making = (issue_task){
        .task = {.run = read_world, .finish = finish_reading},
        .world = w,
        .stream = s,
        .order = *order,
        .encoder = s->encoder,
        .draft =
            {
                .about = subject_of(world_scene(w)),
                .epoch = w->epoch,
                .tick = state_next_tick(&w->state) - 1,
                .fields = order->fields,
                .wants_joins = order->wants_joins,
                .budget_bytes = order->budget_bytes,
                .reel = order->reel,
            },
        .made = {.version = w->field_version, .base_version = s->newest.version},
    };
    s->is_encoding = true;
    world_hold(w);
    hub_submit(w->hub, LANE_DEVICE, &making->task);
}
