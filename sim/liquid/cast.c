// Which part each object is, and the moulds that they have.

#include "sim/liquid/cast.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 16
};

void cast_create(cast *c, stage *where, arena *memory) {
    *c = (cast){
        .stage = where,
        .tank = mould_create_tank(where->scene),
        .device_parts = store_create(memory, FIRST_CAPACITY, sizeof(part)),
        .device_ballasts = store_create(memory, FIRST_CAPACITY, sizeof(ballast)),
        .device_pool = store_create(memory, FIRST_CAPACITY, sizeof(float)),
        .loads = store_create(memory, FIRST_CAPACITY, LOAD_SIZE * sizeof(fixed_sum)),
        .contacts = store_create(memory, FIRST_CAPACITY, CONTACT_GROUPS * sizeof(int)),
    };
}

void cast_destroy(cast *c) {
    for (size_t i = 0; i < c->mould_count; i++)
        mould_destroy(c->moulds[i]);
    mould_destroy(c->tank);
    free((void *)c->moulds);
    free(c->members);
    free(c->part_of);
    free(c->parts);
    free(c->ballasts);
    free(c->pool);
    store_destroy(&c->device_parts);
    store_destroy(&c->device_ballasts);
    store_destroy(&c->device_pool);
    store_destroy(&c->loads);
    store_destroy(&c->contacts);
}

int cast_count(const cast *c, troupe which) {
    return c->firsts[which + 1] - c->firsts[which];
}

const object *cast_object(const cast *c, int index) {
    return &c->stage->scene->objects[c->members[index].object];
}

// TROUPE_COUNT is none.
static troupe *find_troupes(const scene *description) {
    troupe *troupes = allocate(description->object_count, sizeof *troupes);
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        troupes[i] = o->shape.type == SHAPE_NONE ? TROUPE_COUNT
                     : o->type == OBJECT_BODY    ? TROUPE_BODIES
                     : o->type == OBJECT_EMITTER ? TROUPE_EMITTERS
                     : o->type == OBJECT_DRAIN   ? TROUPE_DRAINS
                     : is_solid_in_liquid(o)     ? TROUPE_WALLS
                                                 : TROUPE_ZONES;
    }
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        if (o->type != OBJECT_PROBE || o->probe.source != PROBE_OBJECT ||
            o->probe.measure < MEASURE_FORCE_X)
            continue;
        troupe *read =
            &troupes[scene_find(description, o->probe.operands[0]) - description->objects];
        *read = *read == TROUPE_WALLS ? TROUPE_SENSED : *read;
    }
    return troupes;
}

// It takes a mould that the old cast had from there.
static member enrol(cast *c, cast *old, size_t object_index) {
    const object *o = &c->stage->scene->objects[object_index];
    member added = {.object = object_index};
    for (size_t i = 0; i < c->mould_count; i++) {
        if (mould_fits(c->moulds[i], c->stage->scene, o))
            return (member){object_index, c->moulds[i], added.first_node};
        added.first_node += (int)relief_node_count(&c->moulds[i]->relief);
    }
    for (size_t i = 0; i < old->mould_count && !added.mould; i++) {
        if (old->moulds[i] && mould_fits(old->moulds[i], c->stage->scene, o)) {
            added.mould = old->moulds[i];
            old->moulds[i] = NULL;
        }
    }
    if (!added.mould)
        added.mould = mould_create(c->stage->scene, o);
    c->moulds[c->mould_count++] = added.mould;
    return added;
}

static void enrol_all(cast *c, cast *old) {
    size_t object_count = c->stage->scene->object_count;
    troupe *troupes = find_troupes(c->stage->scene);
    c->members = allocate(object_count + 1, sizeof *c->members);
    c->moulds = allocate(object_count, sizeof(mould *));
    c->part_of = reallocate(c->part_of, object_count, sizeof *c->part_of);
    c->mould_count = 0;
    c->members[0].mould = c->tank;
    c->count = 1;
    for (troupe which = TROUPE_WALLS; which < TROUPE_COUNT; which++) {
        c->firsts[which] = c->count;
        for (size_t i = 0; i < object_count; i++) {
            if (troupes[i] == which) {
                c->part_of[i] = c->count;
                c->members[c->count++] = enrol(c, old, i);
            }
        }
    }
    c->firsts[TROUPE_COUNT] = c->count;
    free(troupes);
}

static bool has_same_solids(const cast *c, const cast *old) {
    bool is_same = c->firsts[TROUPE_EMITTERS] == old->firsts[TROUPE_EMITTERS];
    for (int i = 0; is_same && i < c->firsts[TROUPE_EMITTERS]; i++)
        is_same = c->members[i].mould == old->members[i].mould;
    return is_same;
}

static bool is_in_pool(const cast *old, member wanted) {
    for (int i = 0; i < old->count; i++) {
        if (old->members[i].mould == wanted.mould)
            return old->members[i].first_node == wanted.first_node;
    }
    return false;
}

static void fill_pool(cast *c, const cast *old, batch *b) {
    bool has_changed = false;
    for (int i = 0; i < c->count && !has_changed; i++)
        has_changed = c->members[i].mould->relief.distances && !is_in_pool(old, c->members[i]);
    if (!has_changed)
        return;

    size_t length = 0;
    for (size_t i = 0; i < c->mould_count; i++) {
        const relief *r = &c->moulds[i]->relief;
        if (!r->distances)
            continue;
        c->pool = reallocate(c->pool, length + relief_node_count(r), sizeof *c->pool);
        memcpy(&c->pool[length], r->distances, relief_node_count(r) * sizeof *c->pool);
        length += relief_node_count(r);
    }
    store_upload(&c->device_pool, c->pool, length, b);
}

void cast_apply(cast *c, batch *b) {
    cast old = *c;
    enrol_all(c, &old);
    c->are_solids_new = !has_same_solids(c, &old);
    fill_pool(c, &old, b);
    for (size_t i = 0; i < old.mould_count; i++)
        mould_destroy(old.moulds[i]);
    free((void *)old.moulds);
    free(old.members);

    size_t bodies = (size_t)cast_count(c, TROUPE_BODIES);
    c->parts = reallocate(c->parts, (size_t)c->count, sizeof *c->parts);
    c->ballasts = reallocate(c->ballasts, bodies, sizeof *c->ballasts);
    store_reserve(&c->loads, (size_t)c->count, b);
    store_reserve(&c->contacts, bodies, b);
}
