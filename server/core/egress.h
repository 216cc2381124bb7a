// How fast the server may send: in all, and to each viewer or download.
//
// The whole is shared equally among those who have wanted something in the last second or two.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Lets through a second's worth each second, and a burst after a lull. Zero is a fresh one.
typedef struct allowance {
    bool has_spent;
    double paid_until;
} allowance;

// Whether anything may be sent now. Else lowers `*next` to when it may.
bool allowance_is_open(const allowance *a, double now, double *next);
void allowance_spend(allowance *a, double seconds_worth, double burst_seconds, double now);

// Start with the first two members, in bytes a second. INFINITY is no limit.
typedef struct egress {
    double total_limit;
    double each_limit;
    allowance total;
    double second; // That which `takers` are being counted in.
    size_t takers;
    size_t earlier_takers;
} egress;

// One viewer's or one connection's. Zero is a fresh one.
typedef struct meter {
    allowance own;
    bool is_counted;
    double counted_second;
} meter;

// The bytes a second that each may have.
double egress_share(egress *e, double now);
// For one that has something to send. Lowers `*next` to when it may, if that is not now.
bool egress_admits(egress *e, meter *m, double now, double *next);
// `cap` is a further limit on its bytes a second, or INFINITY.
void egress_spend(egress *e, meter *m, size_t bytes, double cap, double now);
// Counts what is never held back, such as replies, so that the rest makes room for it.
void egress_count(egress *e, size_t bytes, double now);
