#include "server/core/turns.h"

#include <math.h>
#include <stdlib.h>

#include "server/core/hub_private.h"

// Worlds up to this cost share a batch, which nothing interrupts. Each doubling is less urgent.
static const double lightest_ms = 2;

typedef struct device_task {
    task task;
    task *inner;
    hub *hub;
    size_t count;
    bool gives_way;
    world *worlds[];
} device_task;

// The task may open another device in place of the hub's, or fail to.
static void set_interlude(const hub *h, interlude wanted) {
    if (h->options.device)
        device_set_interlude(h->options.device, wanted);
}

static void run(task *t) {
    device_task *work = (device_task *)t;
    const executor *lanes = &work->hub->options.executor;
    if (work->gives_way)
        set_interlude(work->hub, (interlude){lanes->give_way, lanes->context});
    work->inner->run(work->inner);
    set_interlude(work->hub, (interlude){0});
}

// Slices cost a little, so work is divided only if some world could gain by it.
static bool has_more_urgent_world(const hub *h, int urgency) {
    if (urgency == URGENCY_COUNT - 1)
        return false;
    const world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->turn.wanted_urgency > urgency)
            return true;
    }
    return false;
}

static void start(device_task *work) {
    for (size_t i = 0; i < work->count; i++)
        work->worlds[i]->turn.task_count++;
    work->task.urgency = work->count > 0 ? work->worlds[0]->turn.urgency : 0;
    work->gives_way = has_more_urgent_world(work->hub, work->task.urgency);
    const executor *lanes = &work->hub->options.executor;
    lanes->submit(lanes->context, LANE_DEVICE, &work->task);
}

static void settle(standing *own) {
    if (own->wanted_urgency > own->urgency && own->task_count > 0)
        return;
    own->urgency = own->wanted_urgency;
    for (task *t; (t = own->parked.first);) {
        own->parked.first = t->next;
        start((device_task *)t);
    }
}

static void finish(task *t) {
    device_task *work = (device_task *)t;
    for (size_t i = 0; i < work->count; i++) {
        work->worlds[i]->turn.task_count--;
        settle(&work->worlds[i]->turn);
    }
    work->inner->finish(work->inner);
    free(work);
}

void turn_submit(hub *h, world *const *worlds, size_t count, task *t) {
    const executor *lanes = &h->options.executor;
    streams_submit_waiting(h);
    if (!lanes->give_way) {
        lanes->submit(lanes->context, LANE_DEVICE, t);
        return;
    }
    device_task *work = allocate(1, sizeof *work + count * sizeof(world *));
    *work = (device_task){{.run = run, .finish = finish}, t, h, .count = count};
    for (size_t i = 0; i < count; i++)
        work->worlds[i] = worlds[i];
    if (count == 1 && !turn_is_settled(worlds[0]))
        task_queue_push(&worlds[0]->turn.parked, &work->task);
    else
        start(work);
}

bool turn_is_settled(const world *w) {
    return w->turn.urgency == w->turn.wanted_urgency;
}

static int urgency_for(double cost_ms) {
    return (int)fmax(URGENCY_COUNT - 1 - ceil(log2(fmax(cost_ms / lightest_ms, 1))), 0);
}

// It moves only when all of its last ticks agree, so one that was held up changes nothing.
void turn_note_tick(world *w, double cost_ms) {
    standing *own = &w->turn;
    if (!w->hub->options.executor.give_way)
        return;
    double least_ms = INFINITY;
    double most_ms = 0;
    for (size_t i = 0; i < COUNT_OF(own->costs_ms); i++) {
        if (own->tick_count == 0 || i == own->tick_count % COUNT_OF(own->costs_ms))
            own->costs_ms[i] = cost_ms;
        least_ms = fmin(least_ms, own->costs_ms[i]);
        most_ms = fmax(most_ms, own->costs_ms[i]);
    }
    own->tick_count++;
    if (urgency_for(most_ms) > own->urgency)
        own->wanted_urgency = urgency_for(most_ms);
    else if (urgency_for(least_ms) < own->urgency)
        own->wanted_urgency = urgency_for(least_ms);
    settle(own);
}

void turn_forget_costs(world *w) {
    w->turn.tick_count = 0;
    w->turn.wanted_urgency = 0;
    settle(&w->turn);
}
