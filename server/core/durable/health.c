#include "server/core/durable/health.h"

#include "server/core/front/front_private.h"
#include "server/core/node/node_private.h"

// The damage is soon repaired, and a monitor must have time to see it.
static const double alarm_seconds = 60;
static const double election_seconds = 12;

void health_note_file(hub *h, const fault *f) {
    if (f && !h->health.cannot_write_files)
        hub_log(h, LOG_WARNING, "%s; the checkpoints before it stay in use", f->message);
    if (!f && h->health.cannot_write_files)
        hub_log(h, LOG_INFO, "checkpoints can be written again");
    h->health.cannot_write_files = f != NULL;
}

void health_note_damage(hub *h, const char *world_name, const fault *f) {
    hub_log(h, LOG_ERROR, "world %s: %s", world_name, f->message);
    h->health.has_found_damage = true;
    h->health.damage_time = hub_now(h);
}

bool health_check_changes(const hub *h, fault *f) {
    if (h->is_closing)
        return hub_fail_for_stopping(f);
    if (h->front)
        return h->front->cluster->check(h->front->cluster, f);
    return outage_check(h, f) && (!h->node || node_check_lease(h, f)) &&
           (h->is_opening || clerk_check(h, f));
}

// While JetStream elects a leader it stores nothing, and viewers need not wait for that.
bool health_allows_ticks(const hub *h) {
    fault f;
    if (!h->node)
        return health_check_changes(h, &f);
    return !h->is_closing && outage_check(h, &f) && node_check_lease(h, &f) &&
           clerk_delay_seconds(h) < election_seconds;
}

// Anyone may ask, so the words name no world and no path.
bool hub_check_health(const hub *h, fault *f) {
    if (!health_check_changes(h, f))
        return false;
    if (h->health.cannot_write_files)
        return fail(f, STATUS_UNAVAILABLE, "the server cannot write checkpoints; see its log");
    return !h->health.has_found_damage || hub_now(h) >= h->health.damage_time + alarm_seconds ||
           fail(f, STATUS_UNAVAILABLE, "a checkpoint was corrupt or of no use; see the log");
}
