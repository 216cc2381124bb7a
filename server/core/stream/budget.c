#include "server/core/stream/budget.h"

#include <math.h>

enum {
    TRIAL_FRAMES = 8
};

static const double seconds_between_trials = 4;
// Shares of the budget.
static const double leave_above = 0.9;
static const double return_below = 0.65;
// Bytes a particle. Still water costs far less than the least, but takes as long to encode.
static const double least_bytes = 0.5;
static const double unmeasured_position_bytes = 0.7;

void costs_record(costs *c, const issue *made, double particles, double now) {
    bool is_measured = false;
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        if (!made->predicted[i] || !(particles > 0))
            continue;
        double bytes = (double)made->predicted[i]->size / particles;
        c->bytes[i] = c->bytes[i] > 0 ? c->bytes[i] + (bytes - c->bytes[i]) / 4 : bytes;
        is_measured = true;
    }
    if (is_measured && c->trial_frames > 0)
        c->trial_frames--;
    c->next_trial = now + seconds_between_trials;
}

static double share_needed(const demand *d, double bytes_each) {
    if (d->particles > CODEC_MAX_POINTS)
        return INFINITY;
    return fmax(bytes_each, least_bytes) * d->particles / d->budget_bytes;
}

bool costs_call_for_shell(const costs *c, const demand *d, bool is_on_shell) {
    double bytes = c->bytes[d->about->position_index] > 0 ? 0 : unmeasured_position_bytes;
    for (size_t i = 0; i < MAX_FIELDS; i++)
        bytes += field_set_has(d->fields, i) ? c->bytes[i] : 0;
    return share_needed(d, bytes) > (is_on_shell ? return_below : leave_above);
}

bool costs_call_for_trial(costs *c, const demand *d, double now) {
    if (share_needed(d, 0) > return_below)
        return false;
    if (c->trial_frames == 0 && now >= c->next_trial)
        c->trial_frames = TRIAL_FRAMES;
    return c->trial_frames > 0;
}
