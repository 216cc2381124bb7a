// A liquid's probes over shapes, and its samples.

#include <stdlib.h>

#include "sim/liquid/liquid_parts.h"

enum {
    CELLS_PER_REGION = 1024,
    MAX_REGIONS = 16384,
    MAX_REGIONS_PER_PROBE = 256,
    MAX_SOUNDINGS_FLAT = 16,
    MAX_SOUNDINGS_ACROSS = 6,
};

// Nearer to a side of the tank, in spacings, the liquid seems thinner than it is.
static const double sounding_margin = 1.5;

typedef struct gauges {
    liquid *liquid;
    survey probes;
    span *ranges; // For each object: its regions, or its stations.
    survey samples;
    measure sampled;
} gauges;

static const int readings[] = {
    [MEASURE_INK] = GAUGE_INK,
    [MEASURE_DYE_R] = GAUGE_DYE,
    [MEASURE_DYE_G] = GAUGE_DYE + 1,
    [MEASURE_DYE_B] = GAUGE_DYE + 2,
    [MEASURE_SPEED] = GAUGE_SPEED,
    [MEASURE_VELOCITY_X] = GAUGE_VELOCITY,
    [MEASURE_VELOCITY_Y] = GAUGE_VELOCITY + 1,
    [MEASURE_VELOCITY_Z] = GAUGE_VELOCITY + 2,
    [MEASURE_PRESSURE] = GAUGE_EXCESS,
    [MEASURE_DENSITY] = GAUGE_DENSITY,
    [MEASURE_LEVEL] = GAUGE_LEVEL,
    [MEASURE_COUNT] = GAUGE_DENSITY,
};

// What one of the kernels' units is in SI.
static double unit_of(const liquid *l, measure what) {
    if (what == MEASURE_PRESSURE)
        return liquid_pressure_scale(l);
    if (what == MEASURE_DENSITY)
        return l->stage->scene->params.liquid.density;
    return what <= MEASURE_DYE_B ? 1 : liquid_settings_of(l)->spacing;
}

static void *create(const stage *where, void *solver, arena *memory) {
    (void)where;
    gauges *g = allocate(1, sizeof *g);
    g->liquid = solver;
    survey_create(&g->probes, memory);
    survey_create(&g->samples, memory);
    return g;
}

static void destroy(void *context) {
    gauges *g = context;
    survey_destroy(&g->probes);
    survey_destroy(&g->samples);
    free(g->ranges);
    free(g);
}

static void apply(void *context, batch *b) {
    (void)b;
    gauges *g = context;
    g->ranges = reallocate(g->ranges, g->liquid->stage->scene->object_count, sizeof *g->ranges);
}

// Planning

// The box around a probe as it now stands, in spacings.
typedef struct bounds {
    vec4 low;
    vec4 high;
} bounds;

static bounds bounds_of(const liquid *l, int index) {
    const member *m = &l->cast.members[index];
    pose at = l->stage->placements[m->object].now;
    vec4 center = vec4_of(vector_times(at.position, 1 / liquid_settings_of(l)->spacing), 0);
    vec4 half = NOTHING;
    for (int axis = 0; axis < 3 && m->mould->drawn.type != SHAPE_POINT; axis++) {
        vector own = vector_times((vector){axis == 0, axis == 1, axis == 2},
                                  vector_part(m->mould->extent, axis));
        vec4 placed =
            vec4_of(m->mould->drawn.type == SHAPE_CIRCLE ? own : turn_apply(at.rotation, own), 0);
        half += max(placed, -placed);
    }
    return (bounds){center - half, center + half};
}

static bool meets_tank(const liquid *l, bounds box) {
    vec4 gap = max(max(-box.high, box.low - l->now.tank), NOTHING);
    return length3(gap) < 1e-3f;
}

static bounds within_tank(const liquid *l, bounds box, float margin) {
    vec4 margins = vec4(margin, 0, l->now.grid.layers > 1 ? margin : 0, 0);
    return (bounds){clamp(box.low, margins, l->now.tank - margins),
                    clamp(box.high, margins, l->now.tank - margins)};
}

static void plan_regions(gauges *g, int index, bounds box) {
    const liquid *l = g->liquid;
    const probe *own = &cast_object(&l->cast, index)->probe;
    cell_grid grid = l->now.grid;
    region whole = {
        .part_index = index,
        .reading = readings[own->measure],
        .sign = own->reduce == REDUCE_MIN ? -1 : 1,
        .threshold = fmax(fmin(own->threshold / unit_of(l, own->measure), 1e38), -1e38),
        .first_column = column_at(box.low[0]),
        .end_column = column_at(box.high[0]) + 1,
        .first_row = row_at(box.low[1]),
        .row_count = row_at(box.high[1]) + 1 - row_at(box.low[1]),
        .first_layer = layer_at(grid, box.low[2]),
    };
    int64_t rows = whole.row_count * (layer_at(grid, box.high[2]) + 1 - whole.first_layer);
    int wanted = (int)rows * (whole.end_column - whole.first_column) / CELLS_PER_REGION + 1;
    int allowed = min(MAX_REGIONS / cast_count(&l->cast, TROUPE_ZONES), MAX_REGIONS_PER_PROBE);
    int count = min(min(wanted, allowed), (int)rows);
    for (int i = 0; i < count; i++) {
        whole.first = (int)(rows * i / count);
        whole.end = (int)(rows * (i + 1) / count);
        survey_add_region(&g->probes, whole);
    }
}

// From the top of the box, on a lattice over its floor.
static void plan_soundings(survey *s, const liquid *l, bounds whole) {
    bounds box = within_tank(l, whole, sounding_margin);
    vec4 size = box.high - box.low;
    int most = l->now.grid.layers > 1 ? MAX_SOUNDINGS_ACROSS : MAX_SOUNDINGS_FLAT;
    int columns = min((int)size[0] + 1, most);
    int layers = min((int)size[2] + 1, most);
    for (int z = 0; z < layers; z++) {
        for (int x = 0; x < columns; x++) {
            vec4 shares = vec4((x + 0.5f) / columns, 1, (z + 0.5f) / layers, 0);
            survey_add_station(s, box.low + size * shares, GAUGE_LEVEL);
        }
    }
}

static bool takes_stations(const object *o) {
    return o->shape.type == SHAPE_POINT || o->probe.measure == MEASURE_LEVEL;
}

static void plan_probe(gauges *g, int index) {
    const liquid *l = g->liquid;
    const object *o = cast_object(&l->cast, index);
    const survey_list *list = takes_stations(o) ? &g->probes.stations : &g->probes.regions;
    span *range = &g->ranges[l->cast.members[index].object];
    bounds box = bounds_of(l, index);
    range->first = range->end = list->count;
    if (o->probe.measure == MEASURE_BODIES || !meets_tank(l, box))
        return;

    if (o->probe.measure == MEASURE_LEVEL)
        plan_soundings(&g->probes, l, box);
    else if (takes_stations(o))
        survey_add_station(&g->probes, box.low, readings[o->probe.measure]);
    else
        plan_regions(g, index, within_tank(l, box, 0));
    range->end = list->count;
}

static void record(void *context, bool has_moved, batch *b) {
    gauges *g = context;
    const cast *c = &g->liquid->cast;
    if (has_moved)
        survey_clear(&g->probes);
    for (int i = c->firsts[TROUPE_ZONES]; i < c->count && has_moved; i++) {
        if (cast_object(c, i)->type == OBJECT_PROBE)
            plan_probe(g, i);
    }
    survey_record(&g->probes, g->liquid, b);
}

// Reading

// The surface under a floating body is no level, unless there is no other.
static region_sum sum_stations(const survey *s, span range, const probe *own, double unit) {
    bool has_open_surface = false;
    for (int i = range.first; i < range.end; i++)
        has_open_surface |= s->stations.results[i][2] > 0;

    region_sum total = {.largest = -INFINITY};
    for (int i = range.first; i < range.end; i++) {
        vec4 found = s->stations.results[i];
        if (found[has_open_surface ? 2 : 1] == 0)
            continue;
        total.sum += found[0];
        total.count++;
        total.count_above += found[0] * unit > own->threshold;
        total.largest = fmax(total.largest, own->reduce == REDUCE_MIN ? -found[0] : found[0]);
    }
    return total;
}

static double count_bodies(const liquid *l, size_t object_index) {
    const cast *c = &l->cast;
    const mould *zone = c->members[c->part_of[object_index]].mould;
    pose at = l->stage->placements[object_index].now;
    int count = 0;
    for (int i = c->firsts[TROUPE_BODIES]; i < c->firsts[TROUPE_EMITTERS]; i++) {
        vector offset =
            vector_minus(l->stage->placements[c->members[i].object].now.position, at.position);
        vector local = turn_apply(vector_times(at.rotation, -1), offset);
        vec4 place = vec4_of(vector_times(local, 1 / liquid_settings_of(l)->spacing), 0);
        count += relief_distance(&zone->relief, place) <= 0;
    }
    return count;
}

// How many particles would fill as much of the shape as is in the tank.
static double room_of(const liquid *l, size_t object_index) {
    int index = l->cast.part_of[object_index];
    int dimensions = l->stage->scene->dimensions;
    bounds whole = bounds_of(l, index);
    bounds inside = within_tank(l, whole, 0);
    double room = mould_bulk(l->cast.members[index].mould, dimensions)->volume;
    for (int axis = 0; axis < dimensions; axis++)
        room *= (inside.high[axis] - inside.low[axis]) / (whole.high[axis] - whole.low[axis]);
    return room;
}

static double read_probe(const void *context, size_t object_index) {
    const gauges *g = context;
    const liquid *l = g->liquid;
    const object *o = &l->stage->scene->objects[object_index];
    const probe *own = &o->probe;
    if (own->measure == MEASURE_BODIES)
        return count_bodies(l, object_index);

    double unit = unit_of(l, own->measure);
    span range = g->ranges[object_index];
    region_sum found = takes_stations(o) ? sum_stations(&g->probes, range, own, unit)
                                         : survey_sum_regions(&g->probes, range);
    if (own->measure == MEASURE_COUNT)
        return found.count;
    if (own->reduce == REDUCE_INTEGRAL)
        return found.sum * unit * pow(liquid_settings_of(l)->spacing, l->stage->scene->dimensions);
    if (own->reduce == REDUCE_FRACTION)
        return found.count_above /
               fmax(takes_stations(o) ? 1 : room_of(l, object_index), fmax(found.count, 1));
    if (found.count == 0)
        return NAN;
    if (own->reduce == REDUCE_MEAN)
        return found.sum / found.count * unit;
    return (own->reduce == REDUCE_MIN ? 0 - found.largest : found.largest) * unit;
}

static void record_samples(void *context, measure what, const double (*points)[3], size_t count,
                           batch *b) {
    gauges *g = context;
    const liquid *l = g->liquid;
    g->sampled = what;
    survey_clear(&g->samples);
    for (size_t i = 0; i < count; i++) {
        vec4 at =
            vec4_of(vector_times(vector_of(points[i]), 1 / liquid_settings_of(l)->spacing), 0);
        float margin = what == MEASURE_LEVEL ? sounding_margin : 0;
        survey_add_station(&g->samples, within_tank(l, (bounds){at, at}, margin).low,
                           readings[what]);
    }
    survey_record(&g->samples, l, b);
}

static double read_sample(const void *context, size_t index) {
    const gauges *g = context;
    vec4 found = g->samples.stations.results[index];
    return found[1] > 0 ? found[0] * unit_of(g->liquid, g->sampled) : NAN;
}

const gauge_type liquid_gauges = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .record = record,
    .read = read_probe,
    .record_samples = record_samples,
    .read_sample = read_sample,
};
