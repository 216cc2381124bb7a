#include "server/core/stream/judge.h"

#include <math.h>

#include "server/core/stream/tiers.h"

enum {
    MAX_FAILED_TRIALS = 4
};

// The time that a queue takes to drain says how far the link falls short.
static const double draining_seconds_per_tier = 0.8;
static const double pong_timeout_seconds = 3;
// Each failed trial doubles this.
static const double seconds_between_tests = 2;
static const double trial_seconds = 10;
static const double forgiven_after_seconds = 60;
// A link passes if padding of so many seconds of the higher tier, and a margin, takes no longer.
static const double padding_seconds = 0.03;
static const double margin = 1.25;
// Tests may fill a link for at most this share of the time.
static const double testing_share = 1.0 / 30;
// How far the least round trip may rise from test to test, so that it follows a longer route.
static const double drift_seconds = 0.003;

static int lower_tier(int tier, double steps) {
    return (int)fmin(tier + steps, TIER_COUNT - 1);
}

static double patience_seconds(const judge *j) {
    return ldexp(seconds_between_tests, j->failed_trials);
}

static void begin(judge *j, judge_phase phase, double padding_bytes) {
    j->phase = phase;
    j->last_ping = (ping){j->last_ping.serial + 1, (size_t)padding_bytes};
    j->owes_ping = true;
    j->awaits_pong = false;
}

static void watch_until(judge *j, double next_test) {
    j->phase = JUDGE_WATCHING;
    j->next_test = next_test;
}

void judge_fall(judge *j, double now) {
    if (j->phase == JUDGE_DRAINING)
        return;
    if (j->is_on_trial && now < j->climbed_at + trial_seconds)
        j->failed_trials += j->failed_trials < MAX_FAILED_TRIALS;
    else if (now > j->fell_at + forgiven_after_seconds)
        j->failed_trials = 0;
    j->is_on_trial = false;
    j->fell_at = now;
    j->tier = lower_tier(j->tier, 1);
    begin(j, JUDGE_DRAINING, 0);
}

void judge_climb(judge *j, double now) {
    j->tier--;
    j->is_on_trial = true;
    j->climbed_at = now;
    watch_until(j, now + patience_seconds(j) / 2);
}

ping judge_send_ping(judge *j, double now) {
    j->owes_ping = false;
    j->awaits_pong = true;
    j->pinged_at = now;
    return j->last_ping;
}

void judge_note_pong(judge *j, uint32_t serial, double now) {
    bool is_awaited = j->awaits_pong && serial == j->last_ping.serial;
    if (!j->has_answered)
        j->least_round_trip = INFINITY;
    j->has_answered = true;
    if (!is_awaited)
        return;
    j->awaits_pong = false;
    j->round_trip = now - j->pinged_at;
    if (j->last_ping.padding_bytes == 0)
        j->least_round_trip = fmin(j->round_trip, j->least_round_trip + drift_seconds);
}

static bool is_ping_over(judge *j, double now, double *next) {
    if (j->awaits_pong && now >= j->pinged_at + pong_timeout_seconds) {
        j->awaits_pong = false;
        j->round_trip = INFINITY;
    }
    if (j->awaits_pong)
        *next = fmin(*next, j->pinged_at + pong_timeout_seconds);
    return !j->owes_ping && !j->awaits_pong;
}

// The link is empty now, so a ping ahead of the next frames finds its least round trip.
static void finish_draining(judge *j, ledger *unacknowledged, double now) {
    j->tier = lower_tier(j->tier, floor((now - j->fell_at) / draining_seconds_per_tier));
    ledger_start_over(unacknowledged);
    j->least_round_trip = INFINITY;
    j->next_test = now + patience_seconds(j);
    begin(j, JUDGE_WATCHING, 0);
}

// Only a trial can tell of a client that never answers pings.
static void finish_test(judge *j, double now) {
    double delay = j->round_trip - j->least_round_trip;
    if (!j->has_answered || delay <= padding_seconds)
        j->phase = JUDGE_CLIMBING;
    else
        watch_until(j, now + fmax(seconds_between_tests, fmin(delay, 1) / testing_share));
}

void judge_advance(judge *j, ledger *unacknowledged, judge_terms terms, double now, double *next) {
    if (j->tier <= terms.best_tier) {
        j->tier = terms.best_tier;
        if (j->phase != JUDGE_DRAINING)
            watch_until(j, now + patience_seconds(j));
    }
    if (!is_ping_over(j, now, next))
        return;
    if (j->phase == JUDGE_DRAINING && ledger_is_settled(unacknowledged, now, next))
        finish_draining(j, unacknowledged, now);
    else if (j->phase == JUDGE_TIMING)
        begin(j, JUDGE_TESTING, padding_seconds * margin * terms.higher_cap);
    else if (j->phase == JUDGE_TESTING)
        finish_test(j, now);

    if (j->phase != JUDGE_WATCHING || j->tier == terms.best_tier)
        return;
    if (now >= j->next_test)
        begin(j, JUDGE_TIMING, 0);
    else
        *next = fmin(*next, j->next_test);
}
