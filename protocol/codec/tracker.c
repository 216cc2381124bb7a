#include "protocol/codec/tracker.h"

#include "protocol/codec/column.h"

enum {
    // A particle that is this many steps from where it was heading is another with the same id.
    LONGEST_SWERVE = 96
};

void tracker_clear(tracker *t) {
    cloud_clear(&t->cloud);
    slab_clear(&t->ids);
    slab_clear(&t->places);
    slab_clear(&t->next);
    slab_clear(&t->is_kept);
}

// Half of the diagonal of a step is 0.096 spacings in 3D, and 0.094 in 2D.
static float step_for(const tracked_particles *given) {
    return (float)(given->spacing / (given->dimensions == 3 ? 9 : 7.5));
}

static uint32_t id_at(const tracked_particles *given, size_t index) {
    return given->known.ids ? (uint32_t)given->known.ids[index] : (uint32_t)index;
}

static cloud_point point_at(const cloud *c, const tracked_particles *given, size_t index) {
    cloud_point p = {.source = (uint32_t)index};
    for (int axis = 0; axis < c->dimensions; axis++)
        p.position.at[axis] = element_of(given->positions[index * c->dimensions + axis], c->step);
    return p;
}

static bool could_become(const cloud_point *old, const cloud_point *now) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t heading = (int64_t)old->position.at[axis] + old->motion.at[axis];
        int64_t leeway = LONGEST_SWERVE + magnitude_of(old->motion.at[axis]);
        if (magnitude_of(now->position.at[axis] - heading) > leeway)
            return false;
    }
    return true;
}

static void match_ids(const uint32_t *old_ids, size_t old_count, const tracked_particles *given,
                      uint32_t *places) {
    size_t place = 0;
    for (size_t i = 0; i < old_count; i++) {
        while (place < given->count && id_at(given, place) < old_ids[i])
            place++;
        bool is_found = place < given->count && id_at(given, place) == old_ids[i];
        places[i] = is_found ? (uint32_t)place++ : NO_ORIGIN;
    }
}

static bool plan_change(tracker *t, const tracked_particles *given, cloud_change *change) {
    const cloud *c = &t->cloud;
    uint32_t *places = slab_reserve(&t->places, c->count, sizeof *places);
    cloud_point *next = slab_reserve(&t->next, c->count + given->count, sizeof *next);
    bool *is_kept = slab_reserve(&t->is_kept, given->count, sizeof *is_kept);
    if (!places || !next || !is_kept)
        return false;
    match_ids(t->ids.items, c->count, given, places);
    __builtin_memset(is_kept, 0, given->count * sizeof *is_kept);

    const cloud_point *old = c->points.items;
    const bool *is_reborn = given->known.is_reborn;
    for (size_t i = 0; i < c->count; i++) {
        uint32_t place = places[old[i].source];
        next[i] = place == NO_ORIGIN ? old[i] : point_at(c, given, place);
        if (place != NO_ORIGIN && (is_reborn ? !is_reborn[place] : could_become(&old[i], &next[i])))
            is_kept[place] = true;
        else
            next[i].origin = NO_ORIGIN;
    }
    *change = (cloud_change){.tick = given->tick, .points = next};
    for (size_t place = 0; place < given->count; place++)
        if (!is_kept[place])
            next[c->count + change->new_count++] = point_at(c, given, place);
    return true;
}

bool tracker_advance(tracker *t, const tracked_particles *given, packet *written) {
    bool has_base = t->cloud.is_valid;
    if (!has_base)
        cloud_begin(&t->cloud, given->dimensions, step_for(given));
    cloud_change change;
    uint32_t *ids = slab_reserve(&t->ids, given->count, sizeof *ids);
    if (!ids || !plan_change(t, given, &change) || !cloud_advance(&t->cloud, &change, written)) {
        tracker_clear(t);
        return false;
    }
    for (size_t i = 0; i < given->count; i++)
        ids[i] = id_at(given, i);
    t->cloud.has_base = has_base;
    return true;
}
