// The particles of walls on the device. They are no part of the state: they follow from the parts.

#include <stdlib.h>

#include "sim/liquid/liquid_parts.h"

void linings_create(linings *w, cell_grid grid, arena *memory) {
    *w = (linings){
        .cloud = cloud_create(grid, 1, memory),
        .device_anchors = store_create(memory, 1, sizeof(vec4)),
        .device_owners = store_create(memory, 1, sizeof(int)),
    };
}

void linings_destroy(linings *w) {
    cloud_destroy(&w->cloud);
    store_destroy(&w->device_anchors);
    store_destroy(&w->device_owners);
    free(w->anchors);
    free(w->owners);
}

static int anchors_before(const cast *c, troupe which) {
    int count = 0;
    for (int i = 0; i < c->firsts[which]; i++)
        count += c->members[i].mould->lining.count;
    return count;
}

void linings_apply(linings *w, const cast *c, batch *b) {
    w->first_sensed = anchors_before(c, TROUPE_SENSED);
    w->first_of_bodies = anchors_before(c, TROUPE_BODIES);
    w->count = anchors_before(c, TROUPE_EMITTERS);
    if (!c->are_solids_new)
        return;

    size_t count = (size_t)w->count;
    w->anchors = reallocate(w->anchors, count, sizeof *w->anchors);
    w->owners = reallocate(w->owners, count, sizeof *w->owners);
    int next = 0;
    for (int owner = 0; owner < c->firsts[TROUPE_EMITTERS]; owner++) {
        const lining *own = &c->members[owner].mould->lining;
        for (int i = 0; i < own->count; i++, next++) {
            w->anchors[next] = own->points[i];
            w->owners[next] = owner;
        }
    }
    cloud_reserve(&w->cloud, count, b);
    store_upload(&w->device_anchors, w->anchors, count, b);
    store_upload(&w->device_owners, w->owners, count, b);
}

void linings_follow(liquid *l, batch *b) {
    linings *w = &l->walls;
    portion all = liquid_portion(l, 0, w->count);
    RUN_OVER(b, solids_place, w->count, &all, .anchors = w->device_anchors.buffer,
             .owners = w->device_owners.buffer, .parts = l->cast.device_parts.buffer,
             .positions = w->cloud.positions[0].buffer, .velocities = w->cloud.velocities[0].buffer,
             .ids = w->cloud.ids[0].buffer, .census = w->cloud.census);
    cloud_sort(&w->cloud, w->count, &l->cells, b);
}

void linings_settle(liquid *l, batch *b) {
    linings *w = &l->walls;
    portion all = liquid_portion(l, 0, w->count);
    linings_follow(l, b);
    RUN_OVER(b, solids_weigh, w->count, &all, .owners = w->device_owners.buffer,
             .parts = l->cast.device_parts.buffer, .starts = w->cloud.starts,
             .positions = w->cloud.positions[0].buffer, .anchors = w->device_anchors.buffer);
    linings_follow(l, b);
}

void linings_take_loads(liquid *l, batch *b) {
    const linings *w = &l->walls;
    const cast *c = &l->cast;
    portion of_bodies = liquid_portion(l, w->first_of_bodies, w->count);
    RUN_OVER(b, solids_touch, w->count - w->first_of_bodies, &of_bodies,
             .anchors = w->device_anchors.buffer, .owners = w->device_owners.buffer,
             .parts = c->device_parts.buffer, .pool = c->device_pool.buffer,
             .starts = l->particles.starts, .positions = l->particles.positions[0].buffer,
             .velocities = l->particles.velocities[0].buffer, .contacts = c->contacts.buffer,
             .loads = c->loads.buffer);

    portion sensed = liquid_portion(l, w->first_sensed, w->count);
    RUN_OVER(b, solids_load, w->count - w->first_sensed, &sensed,
             .anchors = w->device_anchors.buffer, .owners = w->device_owners.buffer,
             .parts = c->device_parts.buffer, .pool = c->device_pool.buffer,
             .contacts = c->contacts.buffer, .starts = l->particles.starts,
             .positions = l->particles.positions[0].buffer,
             .velocities = l->particles.velocities[0].buffer, .loads = c->loads.buffer);
}
