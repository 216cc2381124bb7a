#include "tests/sim/worlds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/commands.h"
#include "sim/scene/load.h"

static void require(bool is_done, const fault *f) {
    if (!is_done) {
        fail_msg("%s", f->message);
        abort();
    }
}

void check_near(double actual, double expected, double allowed, const char *what) {
    if (!(fabs(actual - expected) <= allowed))
        fail_msg("%s is %.7g, not within %.3g of %.7g", what, actual, allowed, expected);
}

void check_below(double actual, double limit, const char *what) {
    if (!(actual <= limit))
        fail_msg("%s is %.7g, above %.7g", what, actual, limit);
}

int open_device(void **state) {
    fault f;
    const char *named = getenv("SLUICE_BACKEND");
    backend chosen = named && strcmp(named, "vulkan") == 0 ? BACKEND_VULKAN : BACKEND_CPU;
    *state = device_open(&(device_options){.backend = chosen, .threads = 1}, &f);
    return *state ? 0 : -1;
}

int close_device(void **state) {
    device_close(*state);
    return 0;
}

world world_make(device *d, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length > 0);

    fault f;
    world w = {0};
    w.scene = scene_load(&(document_source){"scene", text, (size_t)length}, &(load_options){0}, &f);
    free(text);
    require(w.scene, &f);
    w.sim = sim_create(d, w.scene, &f);
    require(w.sim, &f);
    return w;
}

void world_end(world w) {
    sim_destroy(w.sim);
    scene_destroy(w.scene);
}

void world_step(world w, int ticks) {
    fault f;
    for (int i = 0; i < ticks; i++)
        require(sim_step(&w.sim, 1, &f), &f);
}

void world_put(world w, const char *name, const char *description) {
    fault f;
    if (description) {
        json_t *tree =
            document_read(&(document_source){name, description, strlen(description)}, &f);
        require(tree && scene_put(w.scene, name, tree, &f), &f);
        json_decref(tree);
    } else {
        require(scene_remove(w.scene, name, &f), &f);
    }
    sim_set_scene(w.sim, scene_copy(w.scene));
}

void world_move(world w, const char *name, double x, double y, double seconds) {
    fault f;
    move_args move = {.name = name, .has_to = true, .to = {x, y}, .seconds = seconds};
    require(scene_move(w.scene, &move, &f), &f);
    sim_set_scene(w.sim, scene_copy(w.scene));
}

void world_turn(world w, const char *name, double opening) {
    fault f;
    require(scene_set_opening(w.scene, name, opening, &f), &f);
    sim_set_scene(w.sim, scene_copy(w.scene));
}

double world_stat(world w, const char *name) {
    return stats_find(&sim_last_report(w.sim)->stats, name);
}

double world_probe(world w, const char *name) {
    const object *wanted = scene_find(w.scene, name);
    assert_non_null(wanted);
    size_t index = 0;
    for (const object *o = w.scene->objects; o < wanted; o++)
        index += o->type == OBJECT_PROBE;
    return sim_last_report(w.sim)->probes[index];
}

double world_sample(world w, measure what, double x, double y) {
    fault f;
    const double point[1][3] = {{x, y}};
    double value = 0;
    require(sim_sample(w.sim, what, point, 1, &value, &f), &f);
    return value;
}

uint64_t world_hash(world w) {
    fault f;
    sim_state saved;
    require(sim_save(w.sim, &saved, &f), &f);
    uint64_t hash = sim_state_hash(&saved);
    sim_state_clear(&saved);
    return hash;
}

raster world_field(world w, const char *name) {
    fault f;
    const field *which = scene_find_field(w.scene, name, &f);
    require(which, &f);
    field_shape layout;
    float *values = sim_read_field(w.sim, which, &layout, &f);
    require(values, &f);
    return (raster){values, (int)layout.lengths[1], (int)layout.lengths[0], which->channels,
                    layout.count};
}

float raster_at(raster p, int x, int y, int channel) {
    return p.values[(y * p.columns + x) * p.channels + channel];
}

double rasters_differ_by(raster a, raster b) {
    assert_int_equal(a.count, b.count);
    double largest = 0;
    for (size_t i = 0; i < a.count; i++) {
        double difference = fabsf(a.values[i] - b.values[i]);
        largest = isnan(difference) ? INFINITY : fmax(largest, difference);
    }
    free(a.values);
    free(b.values);
    return largest;
}

sim_state world_save(world w) {
    fault f;
    sim_state state;
    require(sim_save(w.sim, &state, &f), &f);
    return state;
}

void world_load(world w, sim_state state) {
    fault f;
    require(sim_load(w.sim, &state, &f), &f);
    sim_state_clear(&state);
}

float *saved_array(sim_state state, const char *name) {
    for (size_t i = 0; i < state.array_count; i++) {
        if (strcmp(state.arrays[i].name, name) == 0)
            return state.arrays[i].elements;
    }
    fail_msg("there is no saved `%s`", name);
    abort();
}

double random_between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*seed >> 11) / 0x1p53;
}

stroke random_stroke(uint64_t *seed, world w, double speed) {
    const double *size = w.scene->size;
    stroke s = {.has_to = random_between(seed, 0, 1) < 0.5};
    s.radius = random_between(seed, 0.04, 0.12) * fmin(size[0], size[1]);
    for (int axis = 0; axis < 2; axis++) {
        s.at[axis] = random_between(seed, 0, size[axis]);
        s.to[axis] = s.at[axis] + random_between(seed, -2, 2) * s.radius;
        s.velocity[axis] = random_between(seed, -speed, speed);
    }
    for (int colour = 0; colour < 3; colour++)
        s.dye[colour] = random_between(seed, 0, 1);
    return s;
}

void world_set_params(world w, const char *values) {
    fault f;
    json_t *tree = document_read(&(document_source){"params", values, strlen(values)}, &f);
    require(tree && scene_set_section(w.scene, "params", tree, &f), &f);
    json_decref(tree);
    sim_set_scene(w.sim, scene_copy(w.scene));
}
