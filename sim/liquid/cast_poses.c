// Where the parts are in a tick, and what the tick did to them.

#include "sim/course.h"
#include "sim/liquid/cast.h"

// The rate of the spring that draws a body, in 1/s, unless the substep is too long for it.
static const double hold_rate = 15;
static const double most_hold_in_a_substep = 0.05;
// A light body meets others as if it had this share of the liquid's density.
static const double least_contact_density = 0.5;
// The pressure under a body is only roughly known, so it errs towards what the body should do.
static const double floating_seepage = 1.25;
static const double sinking_seepage = 0.9;
// A solid that jumps no further than this, in spacings, shoves the liquid aside.
static const double longest_shove = 0.3;
// The share of its liquid that a half-open drain takes in a second, as a rate.
static const double half_drain_rate = 10;

static double spacing_of(const cast *c) {
    return c->stage->scene->settings.liquid.spacing;
}

// With no velocity of its own it lets the liquid fall, as fast as after two spacings of that.
vector cast_jet(const cast *c, const object *o) {
    vector gravity =
        vector_times(vector_of(c->stage->scene->params.liquid.gravity), 1 / spacing_of(c));
    vector own = vector_times(vector_of(o->emitter.velocity), 1 / spacing_of(c));
    if (vector_length(own) == 0)
        own = vector_times(vector_unit(gravity), 2 * sqrt(vector_length(gravity)));
    return vector_times(own, o->opening);
}

static ballast ballast_of(const cast *c, int index, substep now) {
    const object *o = cast_object(c, index);
    const placement_state *state = &c->stage->placements[c->members[index].object].state;
    const bulk *own = mould_bulk(c->members[index].mould, c->stage->scene->dimensions);
    double density = o->body.density / c->stage->scene->params.liquid.density;
    ballast made = {.mass_center = vec4_of(own->center, density * own->volume)};
    for (int axis = 0; axis < 3; axis++)
        made.inertia[axis] = vec4_of(vector_times(own->inertia[axis], density), 0);
    if (state->body.held_steps <= 0)
        return made;

    // The stage has the goal where it is at the end of the step.
    pose goal = course_base(o, state);
    double seconds = stage_step_seconds(c->stage);
    double rate = fmin(hold_rate, most_hold_in_a_substep / now.seconds);
    vector stride = vector_times(state->glide_offset.position,
                                 state->glide_steps_left > 0 ? -1 / state->glide_steps : 0);
    made.goal = vec4_of(vector_times(vector_minus(goal.position, stride), 1 / spacing_of(c)),
                        state->body.is_drawn * rate);
    made.goal_velocity =
        vec4_of(vector_times(stride, 1 / (seconds * spacing_of(c))), state->body.is_turned * rate);
    made.goal_turn = turn_of(goal.rotation);
    return made;
}

// Two poses alone cannot tell a spin of more than half a turn in a tick from one the other way.
static vector spin_through_step(const cast *c, int index, vector from, vector to) {
    double seconds = stage_step_seconds(c->stage);
    vector own = vector_times(vector_of(cast_object(c, index)->motion.spin), seconds);
    vector rest = turn_between(turn_compose(from, own), to);
    return vector_times(vector_plus(own, rest), 1 / seconds);
}

static part part_of(const cast *c, int index, bool is_stepping) {
    const member *m = &c->members[index];
    const placement *placed = &c->stage->placements[m->object];
    pose from = is_stepping ? placed->state.before : placed->now;
    double rate = 1 / stage_step_seconds(c->stage);
    vector velocity = vector_times(vector_minus(placed->now.position, from.position), rate);
    vector spin = is_stepping ? spin_through_step(c, index, from.rotation, placed->now.rotation)
                              : (vector){0};
    if (cast_object(c, index)->type == OBJECT_BODY) {
        velocity = placed->state.body.velocity;
        spin = placed->state.body.spin;
    }

    part made = {
        .shape = m->mould->relief.shape,
        .center = vec4_of(vector_times(from.position, 1 / spacing_of(c)), m->mould->reach),
        .turn = turn_of(from.rotation),
        .velocity = vec4_of(vector_times(velocity, 1 / spacing_of(c)), 0),
        .spin = vec4_of(spin, 0),
        .has_appeared = placed->jump > longest_shove * spacing_of(c),
    };
    made.shape.first = m->first_node;
    return made;
}

static void equip(cast *c, int index, substep now) {
    const object *o = cast_object(c, index);
    part *p = &c->parts[index];
    if (o->type == OBJECT_BODY) {
        ballast *own = &c->ballasts[index - now.first_body];
        *own = ballast_of(c, index, now);
        p->contact_mass =
            fmax(own->mass_center[3], least_contact_density * c->members[index].mould->bulk.volume);
        p->seepage = o->body.density < c->stage->scene->params.liquid.density ? floating_seepage
                                                                              : sinking_seepage;
    }
    if (o->type == OBJECT_EMITTER)
        p->jet = vec4_of(cast_jet(c, o), o->opening > 0);
    if (o->type == OBJECT_DRAIN)
        p->rate = o->opening < 1
                      ? -expm1(-half_drain_rate * now.seconds * o->opening / (1 - o->opening))
                      : 1;
}

void cast_pose(cast *c, bool is_stepping, substep *now, batch *b) {
    now->first_body = c->firsts[TROUPE_BODIES];
    now->first_emitter = c->firsts[TROUPE_EMITTERS];
    now->first_drain = c->firsts[TROUPE_DRAINS];
    now->first_zone = c->firsts[TROUPE_ZONES];
    c->parts[0] = (part){.center = vec4_of(c->tank->extent, 0), .turn = vec4(0, 0, 0, 1)};
    for (int i = 1; i < c->count; i++) {
        c->parts[i] = part_of(c, i, is_stepping);
        equip(c, i, *now);
    }
    store_upload(&c->device_parts, c->parts, (size_t)c->count, b);
    store_upload(&c->device_ballasts, c->ballasts, (size_t)cast_count(c, TROUPE_BODIES), b);
}

bool cast_has_moving_solids(const cast *c) {
    bool is_moving = cast_count(c, TROUPE_BODIES) > 0;
    for (int i = 1; i < c->firsts[TROUPE_BODIES]; i++)
        is_moving |= placement_is_moving(&c->stage->placements[c->members[i].object]);
    return is_moving;
}

bool cast_return_bodies(cast *c) {
    bool is_finite = true;
    for (int i = c->firsts[TROUPE_BODIES]; i < c->firsts[TROUPE_EMITTERS]; i++) {
        const part *p = &c->parts[i];
        pose at = {vector_from(p->center, spacing_of(c)),
                   turn_of_quaternion((quaternion){vector_from(p->turn, 1), p->turn[3]})};
        stage_carry_body(c->stage, c->members[i].object, at,
                         vector_from(p->velocity, spacing_of(c)), vector_from(p->spin, 1));
        is_finite &= isfinite(length3(p->center + p->velocity + p->spin));
    }
    return is_finite;
}

// The mean over the tick.
load cast_load_on(const cast *c, size_t object_index, substep now) {
    const scene *description = c->stage->scene;
    const part *p = &c->parts[c->part_of[object_index]];
    double mass = description->params.liquid.density * pow(spacing_of(c), description->dimensions);
    double newtons = mass * spacing_of(c) / (now.seconds * stage_step_seconds(c->stage));
    return (load){vector_from(p->force, newtons), vector_from(p->torque, newtons * spacing_of(c))};
}
