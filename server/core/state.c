#include "server/core/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/digest.h"

static watch *copy_watches(const watch *watches, const edition *e) {
    watch *copy = allocate(e->scene->object_count, sizeof *copy);
    memcpy(copy, watches, e->scene->object_count * sizeof *copy);
    return copy;
}

void state_restore(state *s, const checkpoint *from) {
    state_clear(s);
    s->tick = from->tick;
    s->finished = edition_copy(from->edition);
    s->watches = copy_watches(from->watches, from->edition);
    s->leases = allocate(from->stroke_count, sizeof *s->leases);
    s->lease_count = from->stroke_count;
    for (size_t i = 0; i < from->stroke_count; i++)
        s->leases[i] = (stroke_lease){from->tick, .last_tick = from->stroke_ends[i]};
}

void state_save(const state *s, checkpoint *to) {
    to->tick = s->tick;
    to->edition = edition_copy(s->finished);
    to->watches = copy_watches(s->watches, s->finished);
    to->stroke_ends = allocate(s->lease_count, sizeof *to->stroke_ends);
    for (size_t i = 0; i < s->lease_count; i++)
        if (s->leases[i].first_tick <= s->tick)
            to->stroke_ends[to->stroke_count++] = s->leases[i].last_tick;
}

void state_clear(state *s) {
    edition_destroy(s->finished);
    edition_destroy(s->running);
    edition_destroy(s->edited);
    free(s->watches);
    free(s->strokes);
    free(s->leases);
    *s = (state){0};
}

// An image or a mesh counts by what it means, and not by how its file was written.
static uint64_t digest_scene(uint64_t digest, const scene *s) {
    json_t *document = json_copy(s->document);
    json_t *descriptions = json_copy(json_object_get(document, "objects"));
    json_object_set_new(document, "objects", descriptions);
    for (size_t i = 0; i < s->object_count; i++) {
        const object *o = &s->objects[i];
        if (o->shape.type != SHAPE_IMAGE && o->shape.type != SHAPE_MESH)
            continue;
        json_t *description = json_copy(json_object_get(descriptions, o->name));
        json_object_del(description, "image");
        json_object_del(description, "mesh");
        json_object_set_new(descriptions, o->name, description);
        digest = digest_word(digest, o->shape.digest);
    }
    digest = digest_tree(digest, document);
    json_decref(document);
    return digest;
}

uint64_t state_digest(const state *s, uint64_t digest) {
    digest = digest_word(digest, s->tick);
    digest = digest_scene(digest, s->finished->scene);
    for (size_t i = 0; i < s->finished->scene->object_count; i++) {
        digest = digest_word(digest, s->watches[i].held_ticks);
        digest = digest_word(digest, s->watches[i].is_entered);
        digest = digest_word(digest, s->watches[i].crossed == CROSSING_ENTER);
    }
    return digest;
}

uint64_t state_next_tick(const state *s) {
    return s->tick + s->is_ticking + 1;
}

const edition *state_latest(const state *s) {
    if (s->edited)
        return s->edited;
    return s->running ? s->running : s->finished;
}

edition *state_draft(const state *s) {
    edition *draft = edition_copy(state_latest(s));
    if (!s->edited)
        json_object_clear(draft->renewed);
    return draft;
}

void state_adopt(state *s, edition *draft) {
    edition_destroy(s->edited);
    s->edited = draft;
}

size_t state_stroke_room(const state *s) {
    uint64_t next = state_next_tick(s);
    size_t room = SIM_MAX_STROKES;
    for (size_t i = 0; i < s->lease_count; i++)
        room -= s->leases[i].last_tick >= next;
    return room;
}

// Sizes go up in powers of two, so that most calls find the memory already there.
static void *make_room(void *items, size_t count, size_t size) {
    size_t capacity = 16;
    while (capacity <= count)
        capacity *= 2;
    return reallocate(items, capacity, size);
}

void state_add_stroke(state *s, const stroke *added) {
    uint64_t first = state_next_tick(s);
    uint32_t ticks = stroke_ticks(added, s->finished->scene->tick_rate);
    s->strokes = make_room(s->strokes, s->stroke_count, sizeof *s->strokes);
    s->strokes[s->stroke_count++] = *added;
    s->leases = make_room(s->leases, s->lease_count, sizeof *s->leases);
    s->leases[s->lease_count++] = (stroke_lease){first, .last_tick = first + ticks - 1};
}

tick_inputs state_begin_tick(state *s) {
    CHECK(!s->is_ticking);
    tick_inputs inputs = {
        .scene = s->edited ? scene_copy(s->edited->scene) : NULL,
        .strokes = s->strokes,
        .stroke_count = s->stroke_count,
    };
    s->is_ticking = true;
    s->running = s->edited;
    s->edited = NULL;
    s->strokes = NULL;
    s->stroke_count = 0;
    return inputs;
}

const watch *state_find_watch(const state *s, const object *o) {
    const object *then = scene_find(s->finished->scene, o->name);
    return then && then->type == o->type ? &s->watches[then - s->finished->scene->objects] : NULL;
}

static void promote_running_edition(state *s) {
    const scene *next = s->running->scene;
    watch *watches = allocate(next->object_count, sizeof *watches);
    for (size_t i = 0; i < next->object_count; i++) {
        const watch *kept = state_find_watch(s, &next->objects[i]);
        if (kept && !json_object_get(s->running->renewed, next->objects[i].name))
            watches[i] = *kept;
    }
    free(s->watches);
    s->watches = watches;
    edition_destroy(s->finished);
    s->finished = s->running;
    s->running = NULL;
}

static void observe(state *s, const double *probes) {
    const scene *now = s->finished->scene;
    size_t read = 0;
    for (size_t i = 0; i < now->object_count; i++) {
        if (now->objects[i].type != OBJECT_PROBE)
            continue;
        double value = probes ? probes[read++] : NAN;
        s->watches[i].value = isfinite(value) ? value : NAN;
    }
    for (size_t i = 0; i < now->object_count; i++) {
        if (now->objects[i].type != OBJECT_TRIGGER)
            continue;
        const trigger *rule = &now->objects[i].trigger;
        double value = s->watches[scene_find(now, rule->probe) - now->objects].value;
        watch_observe(&s->watches[i], rule, value, now->tick_rate);
    }
}

static void release_leases(state *s) {
    size_t kept = 0;
    for (size_t i = 0; i < s->lease_count; i++)
        if (s->leases[i].last_tick > s->tick)
            s->leases[kept++] = s->leases[i];
    s->lease_count = kept;
}

void state_finish_tick(state *s, const double *probes) {
    CHECK(s->is_ticking);
    s->is_ticking = false;
    s->tick++;
    if (s->running)
        promote_running_edition(s);
    observe(s, probes);
    release_leases(s);
}

json_t *state_due_commands(const state *s) {
    const scene *now = s->finished->scene;
    json_t *due = NULL;
    for (size_t i = 0; i < now->object_count; i++) {
        const object *o = &now->objects[i];
        if (s->watches[i].crossed != CROSSING_ENTER || !o->trigger.then)
            continue;
        due = due ? due : json_array();
        json_array_append_new(due, json_pack("{s:s, s:O, s:O*}", "trigger", o->name, "then",
                                             o->trigger.then, "author",
                                             json_object_get(s->finished->authors, o->name)));
    }
    return due;
}
