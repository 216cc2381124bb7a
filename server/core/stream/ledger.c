#include "server/core/stream/ledger.h"

#include <math.h>

// All in seconds. The first two are beyond the viewer's least delay.
static const double late_after = 0.15;
static const double full_after = 0.6;
static const double longest_hiccup = 0.15;
static const double longest_gap = 0.1; // Between frames, that counts as time spent sending.
static const double settled_after_silence = 1;
static const double given_up_after_silence = 3;

static const ledger_entry *entry_at(const ledger *l, uint64_t count) {
    return &l->entries[count % LEDGER_ENTRIES];
}

static bool is_empty(const ledger *l) {
    return l->acknowledged == l->sent;
}

void ledger_record(ledger *l, uint64_t tick, double now) {
    double sending_seconds = 0;
    if (l->sent > 0) {
        const ledger_entry *last = entry_at(l, l->sent - 1);
        sending_seconds = last->sending_seconds + fmin(now - last->sent_at, longest_gap);
    }
    if (l->sent - l->acknowledged == LEDGER_ENTRIES)
        l->acknowledged++;
    l->entries[l->sent++ % LEDGER_ENTRIES] = (ledger_entry){tick, now, sending_seconds};
}

// The age of the oldest frame that has not arrived is no measure of how often the viewer speaks,
// as that of the newest which has would be.
bool ledger_acknowledge(ledger *l, uint64_t tick, double now) {
    bool is_of_another_epoch = l->sent == 0 || tick > entry_at(l, l->sent - 1)->tick;
    if (is_of_another_epoch)
        return false;
    l->is_kept = true;
    l->heard_at = now;
    while (!is_empty(l) && entry_at(l, l->acknowledged)->tick <= tick) {
        double delay = now - entry_at(l, l->acknowledged++)->sent_at;
        l->least_delay = l->has_delay ? fmin(l->least_delay, delay) : delay;
        l->has_delay = true;
    }

    bool was_late = l->is_late;
    l->is_late = l->has_delay && !is_empty(l) &&
                 now - entry_at(l, l->acknowledged)->sent_at > l->least_delay + late_after;
    if (!was_late)
        l->late_since = now;
    return l->is_late && now - l->late_since >= longest_hiccup;
}

static bool has_passed(double deadline, double now, double *next) {
    if (now < deadline)
        *next = fmin(*next, deadline);
    return now >= deadline;
}

bool ledger_is_full(ledger *l, double now, double *next) {
    if (!l->is_kept || is_empty(l))
        return false;
    double span =
        entry_at(l, l->sent - 1)->sending_seconds - entry_at(l, l->acknowledged)->sending_seconds;
    if (span <= l->least_delay + full_after && l->sent - l->acknowledged < LEDGER_ENTRIES)
        return false;
    l->is_kept = !has_passed(l->heard_at + given_up_after_silence, now, next);
    return l->is_kept;
}

bool ledger_is_settled(const ledger *l, double now, double *next) {
    return !l->is_kept || is_empty(l) || has_passed(l->heard_at + settled_after_silence, now, next);
}

void ledger_start_over(ledger *l) {
    l->sent = l->acknowledged = 0;
    l->has_delay = l->is_late = false;
}
