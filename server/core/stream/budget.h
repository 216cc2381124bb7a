// Whether every particle fits in a viewer's budget.
#pragma once

#include "server/core/stream/stream.h"

// What predicted frames of every particle have lately cost, at one rate. Zero is nothing known.
typedef struct costs {
    double bytes[MAX_FIELDS]; // For each particle.
    double next_trial;
    int trial_frames; // Still to be measured for those on the shell, who may want to come back.
} costs;

typedef struct demand {
    const subject *about;
    field_set fields;
    double particles;
    double budget_bytes; // For each tick that is sent.
} demand;

void costs_record(costs *c, const issue *made, double particles, double now);
// Whether the viewer needs the shell. It is slower to come back than to leave.
bool costs_call_for_shell(const costs *c, const demand *d, bool is_on_shell);
// Whether to make frames of every particle for a viewer on the shell, only to learn their cost.
bool costs_call_for_trial(costs *c, const demand *d, double now);
