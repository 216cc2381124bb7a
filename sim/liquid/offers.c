#include "sim/liquid/offers.h"

#include <stdlib.h>

#include "shaders/liquid/distance.h"

// A place nearer to a wall is pressed by it, so its particle starts buried.
static const float clearance = 0.45f;

void offers_begin(offers *o, int limit, int substeps) {
    offers_clear(o);
    o->limit = limit;
    o->ends = allocate((size_t)substeps + 1, sizeof *o->ends);
}

void offers_clear(offers *o) {
    free(o->places);
    free(o->ends);
    free(o->sources);
    *o = (offers){0};
}

// Each is a pair, whose second gives buried particles.
int offers_add_source(offers *o, vector velocity, const double dye[3], bool may_crowd) {
    int first = o->source_count;
    o->source_count += 2;
    o->sources = reallocate(o->sources, (size_t)o->source_count, sizeof *o->sources);
    for (int i = 0; i < 2; i++)
        o->sources[first + i] =
            (source){vec4_of(velocity, 1 - i), vec4_of(vector_of(dye), may_crowd)};
    return first;
}

void offers_add(offers *o, const cast *c, substep now, int from, vec4 at, bool is_crowded) {
    float gap = clearance;
    for (int axis = 0; axis < c->stage->scene->dimensions; axis++)
        gap = min(gap, min(at[axis], now.tank[axis] - at[axis]));
    for (int solid = 1; solid < now.first_emitter; solid++)
        gap = min(gap, part_distance(c->pool, c->parts[solid], at, 1));
    if (gap <= 0 || o->count == o->limit)
        return;

    if (o->count == o->capacity) {
        o->capacity = 2 * o->capacity + 256;
        o->places = reallocate(o->places, (size_t)o->capacity, sizeof *o->places);
    }
    o->places[o->count++] = with_fourth(at, (float)(from + (is_crowded || gap < clearance)));
}
