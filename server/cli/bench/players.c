#include "server/cli/bench/players.h"

#include <math.h>

// Of the world's height.
static const double brush_radius = 0.035;
static const double margin = 0.1;
// The shares of its own velocity and dye that a stroke adds for each radius of its way.
static const double push = 0.45;
static const double paint = 0.2;

static double between(player *p, double low, double high) {
    p->random = p->random * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(p->random >> 11) / 0x1p53;
}

static void begin_stroke(player *p, const scene *s) {
    for (int axis = 0; axis < 2; axis++)
        p->at[axis] = between(p, margin, 1 - margin) * s->size[axis];
    p->heading = between(p, 0, 2 * M_PI);
    p->turning = between(p, -5, 5);
    p->speed = between(p, 0.6, 1.8) * s->size[1];
    double hue = between(p, 0, 2 * M_PI);
    for (int i = 0; i < 3; i++)
        p->dye[i] = paint * fmin(fmax(0.5 + cos(hue + 2 * M_PI / 3 * i), 0), 1);
}

player player_create(const scene *s, uint64_t seed) {
    player p = {.random = seed * 0x9e3779b97f4a7c15U, .is_resting = true};
    begin_stroke(&p, s);
    return p;
}

// Near an edge it turns towards the middle.
static void steer(player *p, const scene *s, double seconds) {
    double x = 0.5 - p->at[0] / s->size[0];
    double y = 0.5 - p->at[1] / s->size[1];
    p->turning += between(p, -40, 40) * seconds;
    p->heading += p->turning * seconds;
    if (fmax(fabs(x), fabs(y)) > 0.5 - 2 * margin)
        p->heading += 12 * seconds * remainder(atan2(y, x) - p->heading, 2 * M_PI);
}

json_t *player_move(player *p, const scene *s) {
    double seconds = 1 / s->tick_rate;
    p->seconds_left -= seconds;
    if (p->seconds_left <= 0) {
        p->is_resting = !p->is_resting;
        p->seconds_left = p->is_resting ? between(p, 0.05, 0.4) : between(p, 0.4, 1.5);
        begin_stroke(p, s);
    }
    if (p->is_resting)
        return json_array();

    steer(p, s, seconds);
    double from[2] = {p->at[0], p->at[1]};
    double velocity[2] = {p->speed * cos(p->heading), p->speed * sin(p->heading)};
    for (int axis = 0; axis < 2; axis++)
        p->at[axis] += velocity[axis] * seconds;
    json_t *force = json_pack("{s[ff] s[ff] sf}", "at", from[0], from[1], "to", p->at[0], p->at[1],
                              "radius", brush_radius * s->size[1]);
    json_t *dye = json_copy(force);
    json_object_update_new(force, json_pack("{ss s[ff]}", "op", "force", "velocity",
                                            push * velocity[0], push * velocity[1]));
    json_object_update_new(
        dye, json_pack("{ss s[fff]}", "op", "dye", "dye", p->dye[0], p->dye[1], p->dye[2]));
    return json_pack("[oo]", force, dye);
}
