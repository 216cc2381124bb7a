// A step's attractors and strokes, as a swarm's kernels take them.

#include "sim/particles/dabs.h"
#include "sim/particles/vectors.h"
#include "sim/swarm/swarm_parts.h"

// An attractor is at least this share of the world's longest side in radius.
static const double least_core = 0.01;
// In grains. It only keeps the arithmetic finite.
static const double least_dab_radius = 1e-3;

static lure lure_of(const stage *where, size_t index) {
    const object *o = &where->scene->objects[index];
    const double *size = where->scene->size;
    double scale = 1 / swarm_grain(where->scene);
    double core = fmax(shape_reach(&o->shape), least_core * fmax(size[0], fmax(size[1], size[2])));
    return (lure){
        .place = vec4_of(vector_times(where->placements[index].now.position, scale), core * scale),
        .strength = o->attractor.strength * scale,
        .swirl = o->attractor.swirl * scale,
        .fading = o->attractor.reach > 0 ? pow(o->attractor.reach * scale, -2) : 0,
    };
}

// Each has its share of the births by its strength.
static void share_out_births(lure *lures, int count) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += fmax(lures[i].strength, 0);
    double sum = 0;
    for (int i = 0; i < count && total > 0; i++) {
        sum += fmax(lures[i].strength, 0);
        lures[i].births = sum / total;
    }
}

static void plan_lures(swarm *s, batch *b) {
    const scene *description = s->stage->scene;
    int count = 0;
    s->lures = reallocate(s->lures, description->object_count, sizeof *s->lures);
    for (size_t i = 0; i < description->object_count; i++) {
        if (description->objects[i].type == OBJECT_ATTRACTOR)
            s->lures[count++] = lure_of(s->stage, i);
    }
    share_out_births(s->lures, count);
    s->rules.now.lure_count = count;
    store_upload(&s->device_lures, s->lures, (size_t)count, b);
}

static void plan_dabs(swarm *s, const stroke *strokes, size_t stroke_count, batch *b) {
    double grain = swarm_grain(s->stage->scene);
    int count = 0;
    s->dabs = reallocate(s->dabs, stroke_count, sizeof *s->dabs);
    for (size_t i = 0; i < stroke_count; i++) {
        vec4 value = vec4_of(vector_of(strokes[i].velocity), strokes[i].pull) / (float)grain;
        if (length3(value) > 0 || value[3] != 0)
            s->dabs[count++] = dab_of(&strokes[i], s->stage->scene, grain, least_dab_radius, value);
    }
    s->rules.now.dab_count = count;
    store_upload(&s->device_dabs, s->dabs, (size_t)count, b);
}

void forces_plan(swarm *s, const stroke *strokes, size_t stroke_count, batch *b) {
    plan_lures(s, b);
    plan_dabs(s, strokes, stroke_count, b);
}
