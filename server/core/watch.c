#include "server/core/watch.h"

#include <math.h>

static bool is_past(const trigger *rule, double value, double level) {
    return rule->is_above ? value > level : value < level;
}

// The first reading starts the clock, so n readings in a row span n - 1 ticks.
static bool has_held(const watch *w, const trigger *rule, double tick_rate) {
    const double rounding_ticks = 1e-6;
    return (double)(w->held_ticks - 1) + rounding_ticks >= rule->hold_seconds * tick_rate;
}

void watch_observe(watch *w, const trigger *rule, double value, double tick_rate) {
    w->value = value;
    w->crossed = CROSSING_NONE;
    if (isnan(value))
        return;

    if (w->is_entered) {
        if (!rule->once && !is_past(rule, value, rule->rearm)) {
            w->is_entered = false;
            w->crossed = CROSSING_EXIT;
        }
        return;
    }

    w->held_ticks = is_past(rule, value, rule->threshold) ? w->held_ticks + 1 : 0;
    if (w->held_ticks > 0 && has_held(w, rule, tick_rate)) {
        w->held_ticks = 0;
        w->is_entered = true;
        w->crossed = CROSSING_ENTER;
    }
}

void watch_overrule(watch *w, crossing recorded) {
    if (recorded == w->crossed)
        return;
    if (recorded == CROSSING_NONE) {
        w->is_entered = !w->is_entered;
    } else {
        w->is_entered = recorded == CROSSING_ENTER;
        w->held_ticks = 0;
    }
    w->crossed = recorded;
}
