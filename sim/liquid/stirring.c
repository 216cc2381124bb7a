// What strokes do to a liquid, and how its dye mixes.

#include <stdlib.h>

#include "shaders/liquid/sph/kernels.h"
#include "shaders/liquid/tint/kernels.h"
#include "sim/liquid/liquid_parts.h"
#include "sim/particles/dabs.h"
#include "sim/strokes.h"

enum {
    // A force is spread over every substep, unless that would take more than this many strokes'
    // work.
    MAX_DOSES = 256,
};

// A narrower dab would fall between the particles.
static const double least_radius = 0.7;
// The share of their dye that neighbours exchange in passing each other by a spacing.
static const double eddy_exchange = 0.15;

void stirring_create(stirring *s, arena *memory) {
    *s = (stirring){.device_dabs = store_create(memory, 16, sizeof(dab))};
}

void stirring_destroy(stirring *s) {
    store_destroy(&s->device_dabs);
    free(s->dabs);
}

static void add_stroke(liquid *l, const stroke *s, vec4 value) {
    if (!s->pours && (length3(value) > 0 || value[3] != 0))
        l->stirring.dabs[l->stirring.count++] =
            dab_of(s, l->stage->scene, liquid_settings_of(l)->spacing, least_radius, value);
}

void stirring_plan(liquid *l, const stroke *strokes, size_t stroke_count, batch *b) {
    stirring *s = &l->stirring;
    float per_metre = (float)(1 / liquid_settings_of(l)->spacing);
    s->dabs = reallocate(s->dabs, 2 * stroke_count, sizeof *s->dabs);
    s->count = 0;
    for (size_t i = 0; i < stroke_count; i++)
        add_stroke(l, &strokes[i],
                   vec4_of(vector_of(strokes[i].velocity), strokes[i].pull) * per_metre);
    s->force_count = s->count;
    for (size_t i = 0; i < stroke_count; i++)
        add_stroke(l, &strokes[i], vec4_of(vector_of(strokes[i].dye), 0));
    store_upload(&s->device_dabs, s->dabs, (size_t)s->count, b);
}

void stirring_push(liquid *l, batch *b) {
    const stirring *s = &l->stirring;
    int substeps = (int)l->tuned.substeps;
    int doses = s->force_count > 0 ? clamp(MAX_DOSES / s->force_count, 1, substeps) : 0;
    if (l->now.index * doses % substeps >= doses)
        return;

    const cloud *c = &l->particles;
    portion forces = liquid_portion(l, 0, s->force_count);
    forces.amount = 1.0f / (float)doses;
    RUN_OVER(b, sph_stir, l->bound, &forces, .census = c->census,
             .positions = c->positions[0].buffer, .dabs = s->device_dabs.buffer,
             .velocities = c->velocities[0].buffer);
}

static void pass_dye(liquid *l, const portion *dyes, const mixing *params, batch *b) {
    const cloud *c = &l->particles;
    buffer *sorted = c->positions[1].buffer;
    RUN_OVER(b, tint_gather, l->bound, dyes, .census = c->census,
             .positions = c->positions[0].buffer, .ids = c->ids[0].buffer, .dye = l->dye,
             .dabs = l->stirring.device_dabs.buffer, .sorted = sorted);
    RUN_OVER(b, tint_mix, l->bound, params, .census = c->census, .starts = c->starts,
             .positions = c->positions[0].buffer, .velocities = c->velocities[0].buffer,
             .ids = c->ids[0].buffer, .sorted = sorted, .dye = l->dye);
}

void stirring_wipe(liquid *l, batch *b) {
    portion nothing = liquid_portion(l, 0, 0);
    nothing.amount = 0;
    pass_dye(l, &nothing, &(mixing){.grid = l->particles.grid}, b);
}

void stirring_tint(liquid *l, double seconds, batch *b) {
    double exchange = l->tuned.exchange_rate * seconds;
    int passes = (int)l->tuned.mixings;
    mixing params = {l->particles.grid, l->now.density_scale, .at_rest = exchange / passes,
                     .by_speed = eddy_exchange * seconds / passes};

    portion dyes = liquid_portion(l, l->stirring.force_count, l->stirring.count);
    for (int pass = 0; pass < passes; pass++) {
        pass_dye(l, &dyes, &params, b);
        dyes.first = dyes.end;
    }
}
