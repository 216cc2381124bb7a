#include "server/core/egress.h"

#include <math.h>

static const double longest_burst_seconds = 0.5;

bool allowance_is_open(const allowance *a, double now, double *next) {
    if (!a->has_spent || a->paid_until <= now)
        return true;
    *next = fmin(*next, a->paid_until);
    return false;
}

void allowance_spend(allowance *a, double seconds_worth, double burst_seconds, double now) {
    double from = fmax(a->has_spent ? a->paid_until : -INFINITY, now - burst_seconds);
    *a = (allowance){true, from + seconds_worth};
}

static void turn_second(egress *e, double now) {
    double second = floor(now);
    if (second == e->second)
        return;
    e->earlier_takers = second == e->second + 1 ? e->takers : 0;
    e->takers = 0;
    e->second = second;
}

double egress_share(egress *e, double now) {
    turn_second(e, now);
    size_t takers = e->takers > e->earlier_takers ? e->takers : e->earlier_takers;
    return fmin(e->each_limit, e->total_limit / (double)(takers ? takers : 1));
}

bool egress_admits(egress *e, meter *m, double now, double *next) {
    turn_second(e, now);
    e->takers += !m->is_counted || m->counted_second != e->second;
    m->is_counted = true;
    m->counted_second = e->second;
    return allowance_is_open(&m->own, now, next) && allowance_is_open(&e->total, now, next);
}

void egress_spend(egress *e, meter *m, size_t bytes, double cap, double now) {
    allowance_spend(&m->own, (double)bytes / fmin(cap, egress_share(e, now)), longest_burst_seconds,
                    now);
    egress_count(e, bytes, now);
}

void egress_count(egress *e, size_t bytes, double now) {
    allowance_spend(&e->total, (double)bytes / e->total_limit, longest_burst_seconds, now);
}
