#include "sim/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/course.h"
#include "sim/kind.h"
#include "sim/solver.h"

enum {
    NUMBERS_PER_OBJECT = sizeof(placement_state) / sizeof(double)
};

// A spring holds a body for this long after its goal has stopped.
static const double hold_seconds = 1;

static double steps_a_second(const scene *description) {
    return description->tick_rate * description->substeps;
}

double stage_step_seconds(const stage *s) {
    return 1 / steps_a_second(s->scene);
}

bool stage_contains(const stage *s, vector point) {
    bool is_inside = true;
    for (int axis = 0; axis < s->scene->dimensions; axis++)
        is_inside &=
            vector_part(point, axis) >= 0 && vector_part(point, axis) <= s->scene->size[axis];
    return is_inside;
}

static bool is_zero(vector v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static pose pose_minus(pose a, pose b) {
    return (pose){vector_minus(a.position, b.position), vector_minus(a.rotation, b.rotation)};
}

// The furthest that any part of the object goes.
static double length_of_way(pose way, const object *o) {
    return vector_length(way.position) + vector_length(way.rotation) * shape_reach(&o->shape);
}

typedef struct pace {
    double steps_a_second;
    double speed_limit;
} pace;

// A glide starts from wherever the object had got to.
static void glide(placement_state *state, pose from, const object *o, pace limits) {
    state->glide_offset = pose_minus(from, course_placed(o));
    double seconds = o->edits.glide_seconds;
    if (seconds > 0 && o->edits.glide_top_speed > 0)
        seconds =
            fmax(seconds, vector_length(state->glide_offset.position) / o->edits.glide_top_speed);
    if (seconds > 0)
        seconds = fmax(seconds, length_of_way(state->glide_offset, o) / limits.speed_limit);
    state->glide_steps = seconds > 0 ? fmax(ceil(seconds * limits.steps_a_second - 1e-6), 1) : 0;
    state->glide_steps_left = state->glide_steps;
}

// An edit that only turns or reshapes it leaves it where the liquid has it.
static void draw_body(placement_state *state, const object *old, const object *o, pace limits) {
    body_state *body = &state->body;
    pose change = pose_minus(course_placed(o), course_placed(old));
    body->is_turned = !is_zero(change.rotation);
    body->is_drawn =
        !is_zero(change.position) || (!body->is_turned && shapes_are_alike(&old->shape, &o->shape));
    pose from = {body->is_drawn ? body->at.position : vector_of(o->shape.position),
                 body->is_turned ? body->at.rotation : vector_of(o->shape.rotation)};
    glide(state, from, o, limits);
    body->held_steps = state->glide_steps + ceil(hold_seconds * limits.steps_a_second);
}

static placement carry_over(const stage *s, const object *o, pace limits) {
    const object *old = s->scene ? scene_find(s->scene, o->name) : NULL;
    placement p = {.state.opening = o->opening, .is_new = true, .jump = INFINITY};
    if (o->type == OBJECT_BODY)
        p.state.body.at = course_placed(o);
    if (old && old->edits.put == o->edits.put) {
        p = s->placements[old - s->scene->objects];
        if (old->edits.placed != o->edits.placed && o->type == OBJECT_BODY)
            draw_body(&p.state, old, o, limits);
        else if (old->edits.placed != o->edits.placed)
            glide(&p.state, course_base(old, &p.state), o, limits);
        if (old->edits.input != o->edits.input)
            p.state.steps_since_input = 0;
        p.jump = shapes_are_alike(&old->shape, &o->shape)
                     ? length_of_way(pose_minus(course_pose(o, &p.state), p.now), o)
                     : INFINITY;
    }
    p.now = course_pose(o, &p.state);
    p.state.before = p.now;
    return p;
}

void stage_apply(stage *s, const scene *description) {
    const solver_type *solver = description->kind->solver;
    pace limits = {steps_a_second(description),
                   solver->speed_limit ? solver->speed_limit(description) : INFINITY};
    placement *placements = allocate(description->object_count, sizeof *placements);
    for (size_t i = 0; i < description->object_count; i++)
        placements[i] = carry_over(s, &description->objects[i], limits);
    free(s->placements);
    s->placements = placements;
    s->poses = reallocate(s->poses, description->object_count, sizeof *s->poses);
    s->scene = description;
    s->has_changed = true;
}

void stage_clear(stage *s) {
    free(s->placements);
    free(s->poses);
}

bool placement_is_moving(const placement *p) {
    const pose *before = &p->state.before;
    return !is_zero(vector_minus(p->now.position, before->position)) ||
           !is_zero(vector_minus(p->now.rotation, before->rotation));
}

static bool moves_by_itself(const object *o, const placement_state *state) {
    return o->motion.course != COURSE_NONE || !is_zero(vector_of(o->motion.spin)) ||
           state->glide_steps_left > 0 || o->type == OBJECT_BODY;
}

static void advance_state(placement_state *state, const object *o, double seconds) {
    if (o->motion.course != COURSE_NONE) {
        state->phase += seconds / o->motion.period;
        state->phase -= floor(state->phase);
    }
    state->spun = turn_compose(state->spun, vector_times(vector_of(o->motion.spin), seconds));
    state->glide_steps_left = fmax(state->glide_steps_left - 1, 0);
    state->body.held_steps = fmax(state->body.held_steps - 1, 0);
    if (o->type == OBJECT_GATE) {
        double most = o->gate.travel_seconds > 0 ? seconds / o->gate.travel_seconds : 1;
        state->opening = fmin(fmax(o->opening, state->opening - most), state->opening + most);
    }
}

static void advance(placement *p, const object *o, double seconds) {
    p->state.before = p->now;
    p->state.steps_since_input +=
        o->type == OBJECT_TANK || (o->type == OBJECT_PROBE && o->probe.source == PROBE_INPUT);
    if (o->type != OBJECT_GATE && !moves_by_itself(o, &p->state))
        return;

    // A gate that takes no time jumps.
    if (o->type == OBJECT_GATE && o->gate.travel_seconds == 0) {
        p->state.opening = o->opening;
        p->state.before = course_pose(o, &p->state);
        p->jump += length_of_way(pose_minus(p->state.before, p->now), o);
    }
    advance_state(&p->state, o, seconds);
    p->now = course_pose(o, &p->state);
}

void stage_advance(stage *s) {
    s->steps++;
    for (size_t i = 0; i < s->scene->object_count; i++) {
        placement *p = &s->placements[i];
        s->has_changed |= placement_is_moving(p);
        advance(p, &s->scene->objects[i], stage_step_seconds(s));
        s->has_changed |= placement_is_moving(p) || p->jump > 0;
    }
}

void stage_settle(stage *s) {
    for (size_t i = 0; i < s->scene->object_count && s->has_changed; i++) {
        s->placements[i].is_new = false;
        s->placements[i].jump = 0;
    }
    s->has_changed = false;
}

// In 2D its angle goes on past a whole circle, as others' do.
void stage_carry_body(stage *s, size_t index, pose at, vector velocity, vector spin) {
    placement *p = &s->placements[index];
    if (s->scene->dimensions == 2)
        at.rotation.z = p->now.rotation.z + remainder(at.rotation.z - p->now.rotation.z, 2 * M_PI);
    p->now = p->state.body.at = at;
    p->state.body.velocity = velocity;
    p->state.body.spin = spin;
}

const object_pose *stage_list_poses(stage *s, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < s->scene->object_count; i++) {
        const object *o = &s->scene->objects[i];
        const placement *p = &s->placements[i];
        if (o->type == OBJECT_GATE || moves_by_itself(o, &p->state) || !is_zero(p->state.spun))
            s->poses[(*count)++] = (object_pose){i, p->now.position, p->now.rotation};
    }
    return s->poses;
}

// The count of steps, and then each object's state.
void stage_save(const stage *s, named_array *array) {
    size_t count = 1 + s->scene->object_count * NUMBERS_PER_OBJECT;
    double *numbers = allocate(count, sizeof *numbers);
    numbers[0] = (double)s->steps;
    for (size_t i = 0; i < s->scene->object_count; i++)
        memcpy(&numbers[1 + i * NUMBERS_PER_OBJECT], &s->placements[i].state,
               sizeof(placement_state));
    *array = (named_array){"stage", ELEMENT_FLOAT64, count, numbers};
}

// An older one may have fewer numbers for each object. The rest are then as a new object's.
bool stage_load(stage *s, const named_array *array, fault *f) {
    size_t objects = s->scene->object_count;
    size_t each = objects > 0 ? (array->count - 1) / objects : 0;
    if (array->type != ELEMENT_FLOAT64 || array->count != 1 + objects * each ||
        each > NUMBERS_PER_OBJECT)
        return fail(f, STATUS_INVALID_ARGUMENT, "the saved `stage` does not fit the scene");

    const double *numbers = array->elements;
    s->steps = (uint64_t)fmin(fmax(numbers[0], 0), 0x1p53);
    for (size_t i = 0; i < s->scene->object_count; i++) {
        placement *p = &s->placements[i];
        memcpy(&p->state, &numbers[1 + i * each], each * sizeof *numbers);
        p->now = course_pose(&s->scene->objects[i], &p->state);
    }
    s->has_changed = true;
    return true;
}
