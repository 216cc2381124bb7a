// A swarm's probes over shapes, and its samples, which read the density map.

#include <stdlib.h>

#include "sim/probe/patches.h"
#include "sim/swarm/swarm_parts.h"

typedef struct gauges {
    swarm *swarm;
    question *questions; // For each prop after the obstacles.
    poll probes;
    patch_list samples;
} gauges;

static void *create(const stage *where, void *solver, arena *memory) {
    (void)where;
    gauges *g = allocate(1, sizeof *g);
    g->swarm = solver;
    g->probes = poll_create(memory);
    patches_create(&g->samples, memory);
    return g;
}

static void destroy(void *context) {
    gauges *g = context;
    poll_destroy(&g->probes);
    patches_destroy(&g->samples);
    free(g->questions);
    free(g);
}

static int question_index(const gauges *g, size_t object_index) {
    return g->swarm->props.prop_of[object_index] - g->swarm->props.obstacle_count;
}

static void apply(void *context, batch *b) {
    (void)b;
    gauges *g = context;
    const scene *description = g->swarm->stage->scene;
    g->questions = reallocate(g->questions, description->object_count, sizeof *g->questions);
    for (size_t i = 0; i < description->object_count; i++) {
        const probe *own = &description->objects[i].probe;
        if (description->objects[i].type != OBJECT_PROBE || own->source != PROBE_SHAPE)
            continue;
        bool is_along_axis =
            own->measure >= MEASURE_VELOCITY_X && own->measure <= MEASURE_VELOCITY_Z;
        g->questions[question_index(g, i)] = (question){
            .prop_index = g->swarm->props.prop_of[i],
            .reading = is_along_axis ? (int)own->measure - MEASURE_VELOCITY_X : POLL_SPEED,
            .sign = own->reduce == REDUCE_MIN ? -1 : 1,
            .threshold = fmax(fmin(own->threshold / swarm_grain(description), 1e38), -1e38),
        };
    }
}

static void record(void *context, bool has_moved, batch *b) {
    (void)has_moved;
    gauges *g = context;
    const swarm *s = g->swarm;
    poll_record(&g->probes, s, s->rules.now.count, g->questions,
                s->props.count - s->props.obstacle_count, b);
}

static double read_probe(const void *context, size_t object_index) {
    const gauges *g = context;
    const scene *description = g->swarm->stage->scene;
    const probe *own = &description->objects[object_index].probe;
    poll_answer found = poll_read(&g->probes, question_index(g, object_index));
    double grain = swarm_grain(description);
    double count = found.sums[1];
    if (own->measure == MEASURE_COUNT)
        return count;
    if (own->reduce == REDUCE_INTEGRAL)
        return found.sums[0] * grain;
    if (count == 0)
        return NAN;
    if (own->reduce == REDUCE_FRACTION)
        return found.sums[2] / count;
    if (own->reduce == REDUCE_MEAN)
        return found.sums[0] / count * grain;
    return (own->reduce == REDUCE_MIN ? 0 - found.largest : found.largest) * grain;
}

static void record_samples(void *context, measure what, const double (*points)[3], size_t count,
                           batch *b) {
    CHECK(what == MEASURE_INK);
    gauges *g = context;
    g->samples.count = 0;
    for (size_t i = 0; i < count; i++)
        patches_add(&g->samples, (probe_patch){.outline.center = vec2(points[i][0], points[i][1]),
                                               .reading = READ_SUM,
                                               .is_point = true});
    patches_upload(&g->samples, b);
    swarm_develop(g->swarm, SWARM_DENSITY_MAP, b);
    patches_measure(&g->samples, (patch_range){0, count}, swarm_image(g->swarm, SWARM_DENSITY_MAP),
                    g->swarm->props.device_pool.buffer, b);
    patches_download(&g->samples, b);
}

static double read_sample(const void *context, size_t index) {
    const gauges *g = context;
    return patches_combine(&g->samples, (patch_range){index, 1}, REDUCE_MEAN, 0);
}

const gauge_type swarm_gauges = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .record = record,
    .read = read_probe,
    .record_samples = record_samples,
    .read_sample = read_sample,
};
