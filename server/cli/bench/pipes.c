// Pipe worlds at rest and while a valve turns, beside solving each of them afresh.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/trial.h"
#include "server/net/gallery.h"

enum {
    WET_CELL_BYTES = 32, // Its flow is read, and its dye is read and written.
    JUNCTIONS = 10,      // Each way, a metre apart.
    FRESH_LAPS = 3,
    MAX_REROUTE_TICKS = 60,
};

static const double pipe_width = 0.08;
// A flow has rerouted once it is this near to the fresh one, as a share of the top speed.
static const double near_enough = 0.01;

// The network

static void add_pipe(json_t *objects, double x, double y, double to_x, double to_y) {
    char name[16];
    snprintf(name, sizeof name, "p%zu", json_object_size(objects));
    json_object_set_new(objects, name,
                        json_pack("{ss s{s[[ff][ff]] sf}}", "type", "pipe", "line", "points", x, y,
                                  to_x, to_y, "width", pipe_width));
}

static json_t *make_header(const char *type, double left, double pressure) {
    return json_pack("{ss sf s{s[ff] s[ff]}}", "type", type, "pressure", pressure, "box", "min",
                     left, 0.4, "max", left + 0.1, JUNCTIONS - 0.4);
}

// A lattice of 200 pipes, from a header on the left to one on the right, at about 1 m/s.
static scene *make_network(int across, fault *f) {
    json_t *objects = json_object();
    for (int row = 0; row < JUNCTIONS; row++) {
        for (int i = 0; i <= JUNCTIONS; i++)
            add_pipe(objects, fmax(i - 0.5, 0), row + 0.5, fmin(i + 0.5, JUNCTIONS), row + 0.5);
        for (int i = 1; i < JUNCTIONS; i++)
            add_pipe(objects, row + 0.5, i - 0.5, row + 0.5, i + 0.5);
    }
    json_t *inlet = make_header("inlet", 0, 1000.0 * JUNCTIONS);
    json_object_set_new(inlet, "dye", json_pack("[iii]", 1, 0, 1));
    json_object_set_new(objects, "in", inlet);
    json_object_set_new(objects, "out", make_header("outlet", JUNCTIONS - 0.1, 0));
    json_object_set_new(objects, "valve",
                        json_pack("{ss s[ff]}", "type", "valve", "point", 5., 4.5));
    json_t *document = json_pack("{ss s[ii] s[ii] so}", "kind", "pipes", "size", JUNCTIONS,
                                 JUNCTIONS, "cells", across, across, "objects", objects);
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return made;
}

// Laps

typedef struct plant {
    device *device;
    scene *scene;
    sim *sim;
    char valve[SCENE_NAME_SIZE]; // The first, if there is one.
    int turns;
    int layings;
} plant;

static bool step(void *context, fault *f) {
    return sim_step(&((plant *)context)->sim, 1, f);
}

static bool set_valve(plant *p, double opening, fault *f) {
    if (!scene_set_opening(p->scene, p->valve, opening, f))
        return false;
    sim_set_scene(p->sim, scene_copy(p->scene));
    return true;
}

static bool turn_and_step(void *context, fault *f) {
    plant *p = context;
    return set_valve(p, 0.55 + 0.4 * sin(0.1 * ++p->turns), f) && step(p, f);
}

// Lays a short pipe in a corner, a little higher each time.
static bool lay_and_step(void *context, fault *f) {
    plant *p = context;
    double cell = scene_resolution(p->scene);
    json_t *pipe = json_pack("{ss s{s[[ff][ff]] sf}}", "type", "pipe", "line", "points", 0., 0.,
                             20 * cell, ++p->layings * cell, "width", 3 * cell);
    bool is_laid = scene_put(p->scene, "laid", pipe, f);
    json_decref(pipe);
    if (is_laid)
        sim_set_scene(p->sim, scene_copy(p->scene));
    return is_laid && step(p, f);
}

static bool start_afresh(void *context, fault *f) {
    plant *p = context;
    sim_destroy(p->sim);
    p->sim = sim_create(p->device, p->scene, f);
    return p->sim && step(p, f);
}

// Rerouting

static float *read_flow(const plant *p, field_shape *layout, fault *f) {
    return sim_read_field(p->sim, scene_find_field(p->scene, "velocity", f), layout, f);
}

static bool is_near(const float *found, const float *wanted, size_t count) {
    float peak = 0;
    float worst = 0;
    for (size_t i = 0; i < count; i++) {
        peak = fmaxf(peak, fabsf(wanted[i]));
        worst = fmaxf(worst, fabsf(found[i] - wanted[i]));
    }
    return worst <= near_enough * peak;
}

// Shuts the valve, and counts ticks until the flow is that of a world that began with it shut.
static bool measure_rerouting(plant *p, json_t *row, fault *f) {
    field_shape layout = {0};
    plant fresh = {p->device, .scene = p->scene};
    float *wanted =
        set_valve(p, 0, f) && start_afresh(&fresh, f) ? read_flow(&fresh, &layout, f) : NULL;
    sim_destroy(fresh.sim);
    bool is_sound = wanted != NULL;
    bool is_there = false;
    for (int tick = 1; is_sound && !is_there && tick <= MAX_REROUTE_TICKS; tick++) {
        float *found = step(p, f) ? read_flow(p, &layout, f) : NULL;
        is_sound = found != NULL;
        is_there = found && is_near(found, wanted, layout.count);
        if (is_there)
            set_figure(row, "reroute_ticks", tick);
        free(found);
    }
    free(wanted);
    return is_sound;
}

// Rows

static bool measure_ticks(plant *p, const bench_options *options, json_t *row, fault *f) {
    lap_time time;
    if (!start_afresh(p, f) || !time_laps(p->device, FRESH_LAPS, start_afresh, p, &time, f))
        return false;
    set_figure(row, "afresh_wall_ms", time.wall_ms);
    if (!time_laps(p->device, WARM_UP_TICKS, step, p, &time, f) ||
        !time_laps(p->device, options->ticks, step, p, &time, f))
        return false;
    set_figure(row, "step_ms", time.device_ms);
    set_figure(row, "step_wall_ms", time.wall_ms);
    double wet_cells = stats_find(&sim_last_report(p->sim)->stats, "wet_cells");
    set_figure(row, "wet_cells", wet_cells);
    floor_set_figure(row, &options->floor, WET_CELL_BYTES * wet_cells, &time);
    if (options->passes)
        json_object_set_new(row, "passes", profile_laps(p->device, options->ticks, step, p, f));
    if (!time_laps(p->device, FRESH_LAPS, lay_and_step, p, &time, f))
        return false;
    set_figure(row, "laying_wall_ms", time.wall_ms);
    if (!p->valve[0])
        return true;
    if (!time_laps(p->device, options->ticks, turn_and_step, p, &time, f))
        return false;
    set_figure(row, "turning_wall_ms", time.wall_ms);
    return true;
}

// Takes the scene. A tank's level is history that a fresh world lacks, so with one there is no flow
// to compare a rerouted one with.
static bool measure_world(device *d, const char *name, scene *s, const bench_options *options,
                          json_t *rows, fault *f) {
    plant p = {d, .scene = s};
    int pipe_count = 0;
    bool has_tank = false;
    for (size_t i = 0; i < s->object_count; i++) {
        const object *o = &s->objects[i];
        pipe_count += o->type == OBJECT_PIPE;
        has_tank |= o->type == OBJECT_TANK;
        if (o->type == OBJECT_VALVE && !p.valve[0])
            memcpy(p.valve, o->name, sizeof p.valve);
    }
    const int *cells = s->settings.pipes.cells;
    json_t *row = json_pack("{ss so si}", "world", name, "cells",
                            json_sprintf("%dx%d", cells[0], cells[1]), "pipes", pipe_count);
    json_array_append_new(rows, row);
    bool is_done = measure_ticks(&p, options, row, f) &&
                   (!p.valve[0] || has_tank || measure_rerouting(&p, row, f));
    sim_destroy(p.sim);
    scene_destroy(s);
    return is_done;
}

static bool measure_gallery(device *d, const bench_options *options, json_t *rows, fault *f) {
    load_options loading = {.scene.has_gpu = device_describe(d)->is_gpu};
    for (size_t i = 0; i < gallery_count(); i++) {
        char name[SCENE_NAME_SIZE];
        gallery_name(i, name);
        scene *s = gallery_load(i, &loading, f);
        if (s && strcmp(scene_kind_name(s), "pipes") != 0)
            scene_destroy(s);
        else if (!s || !measure_world(d, name, s, options, rows, f))
            return false;
    }
    return true;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    const device_info *info = device_describe(d);
    int suitable = info->is_gpu || info->backend == BACKEND_CPU ? 1024 : 256;
    scene *network = make_network(options->cells ? (int)options->cells : suitable, f);
    return network && measure_world(d, "network", network, options, rows, f) &&
           measure_gallery(d, options, rows, f);
}

static const bench_column columns[] = {
    {"world", "world", 0},
    {"cells", "cells", 0},
    {"pipes", "pipes", 0},
    {"wet_cells", "wet cells", 0},
    {"step_ms", "step ms", 3},
    {"step_wall_ms", "wall ms", 3},
    {"floor_ms", "floor ms", 3},
    {"turning_wall_ms", "turning ms", 3},
    {"laying_wall_ms", "laying ms", 1},
    {"afresh_wall_ms", "afresh ms", 1},
    {"reroute_ticks", "to reroute", 0},
};

const bench_case pipes_bench = {
    .name = "pipes",
    .summary = "a tick at rest, with a valve turned and with a pipe laid, beside starting afresh",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
