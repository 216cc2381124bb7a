#include "server/core/stream/stream.h"

#include <stdlib.h>

#include "server/core/audience.h"
#include "server/core/hub_private.h"
#include "server/core/report.h"

enum {
    // The pool starts on one group's frames while the device takes the next's.
    FILMS_IN_GROUP = 32
};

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
    double worked_seconds;
    bool is_sound;
    fault fault;
} issue_task;

void issue_clear(issue *i) {
    for (size_t field_index = 0; field_index < MAX_FIELDS; field_index++) {
        message_release(i->alone[field_index]);
        message_release(i->predicted[field_index]);
    }
    *i = (issue){0};
}

void stream_clear(stream *s) {
    json_decref(s->bodies);
    s->bodies = NULL;
    if (s->is_encoding || !s->encoder)
        return;
    s->type->clear(s->encoder);
    free(s->encoder);
    s->encoder = NULL;
}

static void read_world(task *t) {
    issue_task *making = (issue_task *)t;
    const device_half *half = &making->world->device;
    double start = hub_worked(making->world->hub);
    making->is_sound = !half->is_spoilt && making->order.type->read(making->encoder, half->sim,
                                                                    &making->draft, &making->fault);
    making->worked_seconds += hub_worked(making->world->hub) - start;
}

static void write_messages(const draft *d, const json_t *bodies, issue *made) {
    made->fields = d->fields;
    for (size_t i = 0; i < d->about.field_count; i++) {
        made->alone[i] = draft_message(d, i, &d->alone[i], bodies);
        if (d->predicted[i].is_still)
            made->unchanged |= 1u << i;
        else
            made->predicted[i] = draft_message(d, i, &d->predicted[i], bodies);
    }
}

static void encode(task *t) {
    issue_task *making = (issue_task *)t;
    double start = hub_worked(making->world->hub);
    making->is_sound = making->order.type->encode(making->encoder, &making->draft, &making->fault);
    if (making->is_sound)
        write_messages(&making->draft, making->bodies, &making->made);
    making->worked_seconds += hub_worked(making->world->hub) - start;
}

static void finish_issue(task *t) {
    issue_task *making = (issue_task *)t;
    world *w = making->world;
    stream *s = making->stream;
    s->is_encoding = false;
    w->hub->encoded.count++;
    w->hub->encoded.seconds += making->worked_seconds;
    if (making->fault.status != STATUS_OK)
        hub_log(w->hub, LOG_WARNING, "world %s lost a frame: %s", w->name, making->fault.message);

    bool is_of_this_epoch = making->draft.epoch == w->epoch;
    if (!making->is_sound || !is_of_this_epoch)
        stream_clear(s);
    if (is_of_this_epoch) {
        json_decref(s->bodies);
        s->bodies = json_incref(making->bodies);
        making->order.publish(w, s, &making->made);
    } else {
        issue_clear(&making->made);
    }
    audience_wake(w);
    draft_clear(&making->draft);
    json_decref(making->bodies);
    free(making);
    world_release(w);
}

// A world's tasks finish in order, so the world's findings are now those of the frames' tick.
static void finish_reading(task *t) {
    issue_task *making = (issue_task *)t;
    if (!making->is_sound) {
        finish_issue(t);
        return;
    }
    making->bodies = report_bodies(making->world);
    // Poses travel with frames, and the next frame's `base` must be the tick that a joiner has.
    making->draft.wants_stills =
        making->draft.wants_joins || !json_equal(making->bodies, making->stream->bodies);
    *t = (task){.run = encode, .finish = finish_issue};
    hub_submit(making->world->hub, LANE_POOL, t);
}

void stream_request(world *w, stream *s, const stream_order *order) {
    CHECK(!s->is_encoding);
    if (!s->encoder) {
        s->type = order->type;
        s->encoder = allocate(1, s->type->state_bytes);
    }
    uint64_t tick = state_next_tick(&w->state) - 1;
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
                .tick = tick,
                .fields = order->fields,
                .wants_joins = order->wants_joins,
                .budget_bytes = order->budget_bytes,
                .tier = order->tier,
                .reel = order->reel,
                .shrink = order->shrink,
            },
        .made = {.version = w->field_version, .tick = tick},
    };
    s->is_encoding = true;
    world_hold(w);
    if (order->type == &film_encoder && turn_is_settled(w))
        task_queue_push(&w->hub->films[w->turn.urgency].waiting, &making->task);
    else
        turn_submit(w->hub, &w, 1, &making->task);
}

// Films of different worlds go to the device together.

typedef struct film_group {
    task task;
    film_line *line;
    size_t count;
    issue_task *members[FILMS_IN_GROUP];
} film_group;

static void read_group(task *t) {
    film_group *group = (film_group *)t;
    const hub *h = group->members[0]->world->hub;
    film_reading readings[FILMS_IN_GROUP];
    for (size_t i = 0; i < group->count; i++) {
        issue_task *making = group->members[i];
        const device_half *half = &making->world->device;
        readings[i] = (film_reading){making->encoder, half->is_spoilt ? NULL : half->sim,
                                     &making->draft, .fault = &making->fault};
    }
    double start = hub_worked(h);
    film_read_together(readings, group->count);
    double seconds_each = (hub_worked(h) - start) / (double)group->count;
    for (size_t i = 0; i < group->count; i++) {
        group->members[i]->is_sound = readings[i].is_read;
        group->members[i]->worked_seconds += seconds_each;
    }
}

static void finish_group(task *t) {
    film_group *group = (film_group *)t;
    group->line->group_count--;
    for (size_t i = 0; i < group->count; i++)
        finish_reading(&group->members[i]->task);
    free(group);
}

// No world has two films of one reel. One whose urgency has begun to change goes alone.
static bool may_join(const film_group *group, const issue_task *making) {
    const issue_task *first = group->members[0];
    return !first || (group->count < FILMS_IN_GROUP && making->order.reel == first->order.reel &&
                      turn_is_settled(making->world) && turn_is_settled(first->world) &&
                      making->world->turn.urgency == first->world->turn.urgency);
}

// Takes the group's members out of the queue.
static void submit_group(hub *h, film_line *line, task_queue *waiting) {
    film_group *group = allocate(1, sizeof *group);
    *group = (film_group){{.run = read_group, .finish = finish_group}, .line = line};
    world *worlds[FILMS_IN_GROUP];
    task *next = waiting->first;
    *waiting = (task_queue){0};
    while (next) {
        issue_task *making = (issue_task *)next;
        next = next->next;
        if (may_join(group, making)) {
            worlds[group->count] = making->world;
            group->members[group->count++] = making;
        } else {
            task_queue_push(waiting, &making->task);
        }
    }
    line->group_count++;
    turn_submit(h, worlds, group->count, &group->task);
}

// Submitting comes back here, and must then find nothing.
static void submit_lines(hub *h, bool only_idle) {
    task_queue taken[URGENCY_COUNT] = {0};
    for (int i = 0; i < URGENCY_COUNT; i++) {
        taken[i] = h->films[i].waiting;
        h->films[i].waiting = (task_queue){0};
    }
    for (int i = 0; i < URGENCY_COUNT; i++) {
        if (only_idle && h->films[i].group_count > 0)
            continue;
        while (taken[i].first)
            submit_group(h, &h->films[i], &taken[i]);
    }
    for (int i = 0; i < URGENCY_COUNT; i++)
        h->films[i].waiting = taken[i];
}

void streams_advance(hub *h) {
    submit_lines(h, true);
}

void streams_submit_waiting(hub *h) {
    submit_lines(h, false);
}
