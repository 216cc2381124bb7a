// When a world ticks: on the clock at a fixed rate, and on demand for `step`.
#pragma once

#include <sys/queue.h>

#include "server/core/cadence.h"
#include "server/core/reply.h"

typedef struct pace {
    bool is_paused;
    double awake_until; // A command keeps an idle world running for a moment.
    cadence clock;
    bool is_on_clock; // Whether the last tick was, with no rest since.

    // These count through every epoch.
    uint64_t dispatched;
    uint64_t finished;
    uint64_t step_goal; // Ticks are dispatched without waiting until there have been this many.
    STAILQ_HEAD(, waiting_step) steps;
    size_t step_count;

    uint64_t late_ticks;     // Slots of the clock that passed without a tick.
    double real_time_factor; // Over the last window.
    double window_start;     // NaN while at rest.
    uint64_t window_ticks;
} pace;

void pace_init(pace *p);
void pace_start(pace *p, double tick_rate, bool is_paused);
void pace_note_command(pace *p, double now);

// Returns whether to dispatch a tick now, and counts it if so. Else lowers `*next` to when to ask
// again. An idle world runs only just after a command.
bool pace_take_tick(pace *p, bool is_idle, double now, double *next);
// Counts a tick that is dispatched whatever the time.
void pace_force_tick(pace *p, double now);
// Says that the world could not tick even if it were time.
void pace_rest(pace *p);
void pace_finish_tick(pace *p, uint64_t world_tick);

// These ask for more ticks after those already asked for. The reply gets the last one's number.
void pace_add_ticks(pace *p, uint64_t ticks);
void pace_add_steps(pace *p, uint64_t ticks, reply_slot waiting);
// How many of those have yet to be dispatched.
uint64_t pace_steps_left(const pace *p);
void pace_cancel_steps(pace *p, const fault *reason);
// Replies to the steps that have run or were cancelled. A responder may call back into the hub, so
// this comes last, when all else is in order.
void pace_answer_steps(pace *p);
