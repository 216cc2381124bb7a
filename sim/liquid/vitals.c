// A liquid's stats.

#include "sim/liquid/liquid_parts.h"

enum {
    PARTICLES_PER_PIECE = 4096,
    MAX_PIECES = 256,
};

typedef enum vital {
    VITAL_SPEED,
    VITAL_THINNEST,
    VITAL_DENSEST,
    VITAL_WALL_EXCESS,
    VITAL_NEIGHBOURS,
    VITAL_COUNT,
} vital;

static const region readings[VITAL_COUNT] = {
    [VITAL_SPEED] = {.reading = GAUGE_SPEED, .sign = 1},
    [VITAL_THINNEST] = {.reading = GAUGE_DENSITY, .sign = -1},
    [VITAL_DENSEST] = {.reading = GAUGE_DENSITY, .sign = 1},
    [VITAL_WALL_EXCESS] = {.reading = GAUGE_WALL_EXCESS, .sign = 1},
    [VITAL_NEIGHBOURS] = {.reading = GAUGE_NEIGHBOURS, .sign = 1},
};

void liquid_record_vitals(liquid *l, batch *b) {
    int pieces = min(l->bound / PARTICLES_PER_PIECE + 1, MAX_PIECES);
    survey_clear(&l->vitals);
    for (int i = 0; i < VITAL_COUNT * pieces; i++) {
        region piece = readings[i / pieces];
        piece.first = i % pieces;
        piece.end = pieces;
        survey_add_region(&l->vitals, piece);
    }
    survey_record(&l->vitals, l, b);
}

static region_sum sum_of(const liquid *l, int which) {
    int pieces = l->vitals.regions.count / VITAL_COUNT;
    return survey_sum_regions(&l->vitals, (span){which * pieces, (which + 1) * pieces});
}

bool liquid_is_finite(const liquid *l) {
    return isfinite(sum_of(l, VITAL_SPEED).sum + sum_of(l, VITAL_DENSEST).sum);
}

static double largest_of(const liquid *l, int which, double when_empty) {
    region_sum found = sum_of(l, which);
    return found.count > 0 ? found.largest : when_empty;
}

stat_list liquid_list_stats(const void *solver) {
    const liquid *l = solver;
    double density = l->stage->scene->params.liquid.density;
    double count = l->counts[0];
    return (stat_list){{
        {"particles", count, STAT_COUNT},
        {"full", count >= liquid_settings_of(l)->capacity, STAT_FLAG},
        {"top_speed", largest_of(l, VITAL_SPEED, 0) * liquid_settings_of(l)->spacing, STAT_NUMBER},
        {"density_min", -largest_of(l, VITAL_THINNEST, NAN) * density, STAT_NUMBER},
        {"density_max", largest_of(l, VITAL_DENSEST, NAN) * density, STAT_NUMBER},
        {"wall_pressure", largest_of(l, VITAL_WALL_EXCESS, 0) * liquid_pressure_scale(l),
         STAT_NUMBER},
        {"neighbors_mean", sum_of(l, VITAL_NEIGHBOURS).sum / count, STAT_NUMBER},
        {"neighbors_max", largest_of(l, VITAL_NEIGHBOURS, 0), STAT_COUNT},
        {"substeps", l->tuned.substeps, STAT_COUNT},
        {"speed_limit", l->tuned.speed_limit, STAT_NUMBER},
    }};
}
