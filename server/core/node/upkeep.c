#include "server/core/node/upkeep.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "protocol/tree.h"
#include "server/core/node/node_private.h"
#include "server/core/remote/card.h"

enum {
    ADOPTIONS_AT_ONCE = 4,
    LOAD_STEPS = 10, // Finer ones would let noise outweigh the count of worlds.
};

// For so long, only the node with the most room adopts.
static const double precedence_seconds = 0.3;
static const double retry_seconds = 0.2;
static const double longest_retry_seconds = 30;
// The device's time that it should take to rerun all of the node's worlds.
static const double rerun_ms = 1000;
static const double checkpoint_burst_seconds = 2;

void upkeep_init(upkeep *u) {
    *u = (upkeep){.room = NAN, .orphaned_time = INFINITY, .shunned = json_object()};
}

void upkeep_clear(upkeep *u) {
    json_decref(u->shunned);
}

// Room

static double find_room(const hub *h) {
    const upkeep *u = &h->node->upkeep;
    if (h->is_closing || h->outage.stage != OUTAGE_NONE)
        return 0;
    double places = 1 - (double)h->world_count / (double)h->options.limits.worlds;
    double time = 1 - fmin(floor(u->load * LOAD_STEPS), LOAD_STEPS - 1) / LOAD_STEPS;
    return fmax(places, 0) * time * (1 - u->memory_share);
}

void upkeep_report_room(hub *h) {
    double room = find_room(h);
    if (room != h->node->upkeep.room)
        h->node->tenure->set_room(h->node->tenure, room);
    h->node->upkeep.room = room;
}

typedef struct measuring {
    task task;
    hub *hub;
    double memory_share;
} measuring;

static void run_measuring(task *t) {
    measuring *m = (measuring *)t;
    if (m->hub->options.device)
        m->memory_share = device_used_share(m->hub->options.device);
}

static void finish_measuring(task *t) {
    measuring *m = (measuring *)t;
    m->hub->node->upkeep.memory_share = m->memory_share;
    m->hub->node->upkeep.is_measuring = false;
    m->hub->holds--;
    free(m);
}

static void measure_device(hub *h, double now) {
    upkeep *u = &h->node->upkeep;
    double load = (h->worked_ms - u->worked_ms) / 1000 / fmax(now - u->load_time, 1e-3);
    u->load += (load - u->load) / BEATS_PER_SECOND;
    u->worked_ms = h->worked_ms;
    u->load_time = now;
    if (u->is_measuring || h->is_closing)
        return;
    measuring *m = allocate(1, sizeof *m);
    *m = (measuring){{.run = run_measuring, .finish = finish_measuring}, .hub = h};
    u->is_measuring = true;
    h->holds++;
    hub_submit(h, LANE_DEVICE, &m->task);
}

// Adopting

typedef struct adoption {
    hub *hub;
    char name[SCENE_NAME_SIZE];
} adoption;

// A restoration may fail for a moment or for good, so the pause after each failure doubles.
static void shun(hub *h, const char *name, bool was_claimed) {
    json_t *shunned = h->node->upkeep.shunned;
    double pause = letter_real(json_object_get(shunned, name), "pause");
    if (was_claimed)
        pause = fmin(2 * pause, longest_retry_seconds);
    pause = fmax(pause, retry_seconds);
    json_object_set_new(shunned, name,
                        json_pack("{s:f, s:f}", "until", hub_now(h) + pause, "pause", pause));
}

static bool is_shunned(const hub *h, const char *name, double now) {
    const json_t *failure = json_object_get(h->node->upkeep.shunned, name);
    return failure && now < letter_real(failure, "until");
}

static void forget_old_failures(upkeep *u, double now) {
    const char *name;
    json_t *failure;
    void *following;
    json_object_foreach_safe(u->shunned, following, name, failure) {
        if (now >= letter_real(failure, "until") + longest_retry_seconds)
            json_object_del(u->shunned, name);
    }
}

static void finish_adoption(void *context, const fault *f) {
    adoption *a = context;
    hub *h = a->hub;
    upkeep *u = &h->node->upkeep;
    if (!f && hub_find_world(h, a->name))
        hub_log(h, LOG_INFO, "world %s was taken over", a->name);
    else
        shun(h, a->name, f == NULL);
    if (!f)
        claims_drop(h, a->name);
    u->should_look = true;
    free(a);
}

static json_t *list_orphans(const hub *h, double now) {
    const cluster *c = h->node->cluster;
    json_t *names = json_array();
    const char *name;
    const json_t *entry;
    TREE_FOR_EACH(c->worlds, name, entry) {
        if (tree_get(entry, "card") && !card_owner(c, name) && !is_shunned(h, name, now) &&
            !claims_have(h, name))
            json_array_append_new(names, json_string(name));
    }
    return names;
}

static bool has_most_room(const hub *h) {
    const cluster *c = h->node->cluster;
    const char *id;
    const json_t *entry;
    TREE_FOR_EACH(c->nodes, id, entry) {
        if (card_room(c, id) > card_room(c, h->node->tenure->id))
            return false;
    }
    return true;
}

static bool may_adopt(const hub *h, double now) {
    size_t pending = claims_count_pending(h);
    return pending < ADOPTIONS_AT_ONCE && h->world_count + pending < h->options.limits.worlds &&
           h->node->trouble.status == STATUS_OK && !h->is_closing &&
           (now >= h->node->upkeep.orphaned_time + precedence_seconds || has_most_room(h));
}

// Each node starts at another place in the list, so that they seldom race for one world.
static void adopt_orphans(hub *h, double now) {
    upkeep *u = &h->node->upkeep;
    forget_old_failures(u, now);
    json_t *names = list_orphans(h, now);
    size_t count = json_array_size(names);
    u->orphaned_time = count > 0 ? fmin(u->orphaned_time, now) : INFINITY;
    for (size_t i = 0; i < count && may_adopt(h, now); i++) {
        adoption *a = allocate(1, sizeof *a);
        a->hub = h;
        snprintf(a->name, sizeof a->name, "%s",
                 json_string_value(json_array_get(names, (h->last_file + i) % count)));
        claims_obtain(h, a->name, finish_adoption, a);
    }
    json_decref(names);
}

// Checkpoints

static void freshen_checkpoints(hub *h, double now) {
    upkeep *u = &h->node->upkeep;
    double bits = 8 * (double)(h->written_bytes - u->written_bytes);
    u->written_bytes = h->written_bytes;
    if (bits > 0)
        allowance_spend(&u->checkpoints, bits / h->options.limits.checkpoint_bits_per_second,
                        checkpoint_burst_seconds, now);
    if (h->marking_count > 0 || !allowance_is_open(&u->checkpoints, now, &(double){INFINITY}))
        return;
    double total_ms = 0;
    world *costliest = NULL;
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->stopped.status != STATUS_OK)
            continue;
        total_ms += w->timeline.work_ms;
        if (!costliest || w->timeline.work_ms > costliest->timeline.work_ms)
            costliest = w;
    }
    if (costliest && total_ms > rerun_ms)
        costliest->timeline.wants_mark = true;
}

void upkeep_advance(hub *h, bool is_beat, double now) {
    upkeep *u = &h->node->upkeep;
    if (is_beat)
        measure_device(h, now);
    upkeep_report_room(h);
    size_t node_count = json_object_size(h->node->cluster->nodes);
    if (is_beat || u->should_look || node_count != u->node_count)
        adopt_orphans(h, now);
    u->should_look = false;
    u->node_count = node_count;
    freshen_checkpoints(h, now);
}
