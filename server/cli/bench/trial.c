#include "server/cli/bench/trial.h"

#include <math.h>

static const double stirrer_radius = 0.06;
static const double push_in_cells_per_tick = 4;
static const double decay = 0.5;

scene *trial_scene(int across, json_t *objects, fault *f) {
    json_t *document =
        json_pack("{ss s[ii] s[ii] si s{sf sf sf} so}", "kind", "grid", "size", 1, 1, "cells",
                  across, across, "tick_rate", TEXTBOOK_TICK_RATE, "params", "confinement", 0.3,
                  "velocity_decay", decay, "dye_decay", decay, "objects", objects);
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return made;
}

// Each stirrer follows its own Lissajous figure, and pushes along it.
textbook_input trial_stir(int across, int tick) {
    textbook_input input = {.radius = stirrer_radius, .decay = decay};
    double seconds = (double)tick / TEXTBOOK_TICK_RATE;
    double speed = push_in_cells_per_tick * TEXTBOOK_TICK_RATE / across;
    for (int i = 0; i < TEXTBOOK_STIRRERS; i++) {
        double rate[2] = {1.1 + 0.3 * i, 1.9 - 0.2 * i};
        double phase[2] = {rate[0] * seconds + 1.6 * i, rate[1] * seconds + 2.3 * i};
        double heading = atan2(rate[1] * cos(phase[1]), rate[0] * cos(phase[0]));
        input.at[i][0] = 0.5 + 0.35 * sin(phase[0]);
        input.at[i][1] = 0.5 + 0.35 * sin(phase[1]);
        input.velocity[i][0] = speed * cos(heading);
        input.velocity[i][1] = speed * sin(heading);
    }
    return input;
}

bool trial_step(void *context, fault *f) {
    trial *t = context;
    textbook_input input = trial_stir(t->across, t->tick++);
    for (int i = 0; i < TEXTBOOK_STIRRERS; i++) {
        stroke dab = {
            .at = {input.at[i][0], input.at[i][1]},
            .radius = input.radius,
            .velocity = {input.velocity[i][0], input.velocity[i][1]},
            .dye = {0.02, 0.02, 0.02},
        };
        dab.dye[i % 3] = 0.1;
        sim_add_stroke(t->sim, &dab);
    }
    if (!sim_step(&t->sim, 1, f))
        return false;
    const stat_list *stats = &sim_last_report(t->sim)->stats;
    t->worst_residual = fmax(t->worst_residual, stats_find(stats, "residual"));
    t->iterations += stats_find(stats, "iterations");
    return true;
}

bool trial_time(device *d, const scene *description, int across, int64_t warm_up_ticks,
                int64_t ticks, lap_time *time, fault *f) {
    trial t = {.across = across, .sim = sim_create(d, description, f)};
    bool is_done = t.sim && time_laps(d, warm_up_ticks, trial_step, &t, time, f) &&
                   time_laps(d, ticks, trial_step, &t, time, f);
    sim_destroy(t.sim);
    return is_done;
}

void set_figure(json_t *row, const char *key, double value) {
    json_object_set_new(row, key, json_real(value));
}
