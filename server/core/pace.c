#include "server/core/pace.h"

#include <math.h>
#include <stdlib.h>

static const double wake_seconds = 2;
static const double window_seconds = 0.5;

typedef struct waiting_step {
    STAILQ_ENTRY(waiting_step) link;
    uint64_t goal;
    reply_slot reply;
    bool is_settled;
    uint64_t world_tick;
    fault fault;
} waiting_step;

void pace_init(pace *p) {
    *p = (pace){.awake_until = -INFINITY};
    STAILQ_INIT(&p->steps);
}

void pace_start(pace *p, double tick_rate, bool is_paused) {
    p->is_paused = is_paused;
    p->clock = cadence_start(tick_rate);
    p->late_ticks = 0;
    pace_rest(p);
}

void pace_note_command(pace *p, double now) {
    p->awake_until = now + wake_seconds;
}

void pace_rest(pace *p) {
    p->is_on_clock = false;
    p->real_time_factor = 0;
    p->window_start = NAN;
}

static void count_tick(pace *p, double now) {
    p->dispatched++;
    p->window_ticks++;
    double elapsed = now - p->window_start;
    if (elapsed < window_seconds)
        return;
    if (!isnan(elapsed))
        p->real_time_factor = (double)p->window_ticks / p->clock.rate / elapsed;
    p->window_start = now;
    p->window_ticks = 0;
}

void pace_force_tick(pace *p, double now) {
    p->is_on_clock = false;
    count_tick(p, now);
}

bool pace_take_tick(pace *p, bool is_idle, double now, double *next) {
    if (p->dispatched < p->step_goal) {
        pace_force_tick(p, now);
        return true;
    }
    if (p->is_paused || (is_idle && now >= p->awake_until)) {
        pace_rest(p);
        return false;
    }
    double last_slot = p->clock.slot;
    if (!cadence_take_slot(&p->clock, now, next))
        return false;
    if (p->is_on_clock)
        p->late_ticks += (uint64_t)(p->clock.slot - last_slot) - 1;
    p->is_on_clock = true;
    count_tick(p, now);
    return true;
}

void pace_finish_tick(pace *p, uint64_t world_tick) {
    p->finished++;
    waiting_step *step;
    STAILQ_FOREACH(step, &p->steps, link) {
        if (!step->is_settled && step->goal <= p->finished) {
            step->is_settled = true;
            step->world_tick = world_tick;
        }
    }
}

void pace_add_ticks(pace *p, uint64_t ticks) {
    p->step_goal = (p->step_goal > p->dispatched ? p->step_goal : p->dispatched) + ticks;
}

void pace_add_steps(pace *p, uint64_t ticks, reply_slot waiting) {
    pace_add_ticks(p, ticks);
    waiting_step *step = allocate(1, sizeof *step);
    step->goal = p->step_goal;
    step->reply = waiting;
    STAILQ_INSERT_TAIL(&p->steps, step, link);
    p->step_count++;
}

uint64_t pace_steps_left(const pace *p) {
    return p->step_goal > p->dispatched ? p->step_goal - p->dispatched : 0;
}

void pace_cancel_steps(pace *p, const fault *reason) {
    p->step_goal = 0;
    waiting_step *step;
    STAILQ_FOREACH(step, &p->steps, link) {
        if (!step->is_settled) {
            step->is_settled = true;
            step->fault = *reason;
        }
    }
}

void pace_answer_steps(pace *p) {
    waiting_step *step;
    while ((step = STAILQ_FIRST(&p->steps)) && step->is_settled) {
        STAILQ_REMOVE_HEAD(&p->steps, link);
        p->step_count--;
        if (step->fault.status == STATUS_OK)
            reply_succeed(step->reply, step->world_tick, NULL);
        else
            reply_fail(step->reply, &step->fault);
        free(step);
    }
}
