#include "server/core/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/audience.h"
#include "server/core/fittings.h"
#include "server/core/hub_private.h"
#include "server/core/permit.h"

enum {
    PROTOCOL_VERSION = 1,
    LISTED_PLAYERS = 8,
    STATUS_PLAYERS = 256,
};

json_t *report_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static void set_count(json_t *map, const char *key, uint64_t count) {
    json_object_set_new(map, key, json_integer((json_int_t)count));
}

static void set_text(json_t *map, const char *key, const char *text) {
    if (text)
        json_object_set_new(map, key, json_string(text));
}

static json_t *start_report(const world *w, const char *type, uint64_t tick) {
    json_t *report = json_object();
    set_text(report, "type", type);
    set_text(report, "world", w->name);
    set_count(report, "epoch", w->epoch);
    set_count(report, "tick", tick);
    return report;
}

static void set_time(json_t *report, const world *w, uint64_t tick) {
    json_object_set_new(report, "time", json_real((double)tick / world_scene(w)->tick_rate));
}

static void set_condition(json_t *report, const world *w) {
    json_object_set_new(report, "paused", json_boolean(w->pace.is_paused));
    if (w->stopped.status != STATUS_OK)
        json_object_set_new(report, "stopped", reply_describe_fault(&w->stopped));
}

static void set_setting(json_t *report, const world *w) {
    const edition *latest = state_latest(&w->state);
    set_count(report, "seq", w->events.last_seq);
    set_text(report, "backend", world_backend(w));
    json_object_set(report, "scene", latest->scene->document);
    json_object_set_new(report, "owners", json_copy(latest->owners));
}

json_t *report_hello(const world *w, const caller *who, uint64_t connection, const char *guest) {
    json_t *hello = start_report(w, "hello", w->state.tick);
    set_count(hello, "protocol", PROTOCOL_VERSION);
    set_count(hello, "connection", connection);
    set_text(hello, "role", role_name(who->role));
    set_text(hello, "player", who->player);
    set_text(hello, "guest", guest);
    json_object_set_new(hello, "ops", permit_list_ops(who, w->name, world_scene(w)));
    if (who->has_dye)
        json_object_set_new(hello, "dye",
                            json_pack("[f, f, f]", who->dye[0], who->dye[1], who->dye[2]));
    set_condition(hello, w);
    set_setting(hello, w);
    return hello;
}

static json_t *start_listing(const world *w, size_t most_players) {
    json_t *listing = json_object();
    set_text(listing, "name", w->name);
    set_text(listing, "kind", scene_kind_name(world_scene(w)));
    set_count(listing, "epoch", w->epoch);
    set_count(listing, "tick", w->state.tick);
    set_count(listing, "viewers", w->presence.count);
    json_object_set_new(listing, "players", audience_list_players(w, most_players));
    set_condition(listing, w);
    return listing;
}

static void set_past(json_t *report, const world *w) {
    set_count(report, "earliest_tick", w->base ? w->base->tick : 0);
    json_object_set_new(report, "saves", saves_describe(w));
}

json_t *report_listing(const world *w) {
    return start_listing(w, LISTED_PLAYERS);
}

json_t *report_status(const world *w) {
    json_t *listing = start_listing(w, STATUS_PLAYERS);
    set_past(listing, w);
    return listing;
}

json_t *report_outline(const world *w) {
    json_t *outline = start_report(w, NULL, w->state.tick);
    set_text(outline, "kind", scene_kind_name(world_scene(w)));
    json_object_set_new(outline, "look",
                        json_deep_copy(json_object_get(world_scene(w)->document, "look")));
    return outline;
}

json_t *report_findings(const world *w, const scene *listed, object_type type) {
    json_t *by_name = json_object();
    for (size_t i = 0; i < listed->object_count; i++) {
        const object *o = &listed->objects[i];
        if (o->type != type)
            continue;
        const watch *found = state_find_watch(&w->state, o);
        json_object_set_new(by_name, o->name,
                            type == OBJECT_PROBE ? report_number(found ? found->value : NAN)
                                                 : json_boolean(found && found->is_entered));
    }
    return by_name;
}

static json_t *describe_vector(vector v) {
    return json_pack("[o, o, o]", report_number(v.x), report_number(v.y), report_number(v.z));
}

static json_t *describe_pose(const object_pose *pose, int dimensions) {
    if (dimensions == 2)
        return json_pack("{s:[o, o], s:o}", "position", report_number(pose->position.x),
                         report_number(pose->position.y), "rotation",
                         report_number(pose->rotation.z));
    quaternion q = quaternion_of_turn(pose->rotation);
    json_t *parts = describe_vector(q.part);
    json_array_append_new(parts, report_number(q.scalar));
    return json_pack("{s:o, s:o, s:o}", "position", describe_vector(pose->position), "rotation",
                     describe_vector(pose->rotation), "quaternion", parts);
}

json_t *report_bodies(const world *w) {
    json_t *bodies = json_object();
    for (size_t i = 0; i < w->found.pose_count; i++) {
        const object_pose *pose = &w->found.poses[i];
        const char *name = w->state.finished->scene->objects[pose->object].name;
        if (scene_find(world_scene(w), name))
            json_object_set_new(bodies, name, describe_pose(pose, world_scene(w)->dimensions));
    }
    return bodies;
}

static json_t *list_passes(const findings *found) {
    json_t *passes = json_object();
    for (size_t i = 0; i < found->pass_count; i++)
        json_object_set_new(passes, found->passes[i].name,
                            report_number(found->passes[i].total_ms));
    return passes;
}

static json_t *describe_statistic(const statistic *s) {
    if (s->type == STAT_FLAG)
        return json_boolean(s->value != 0);
    return s->type == STAT_COUNT ? json_integer((json_int_t)fmax(fmin(s->value, 0x1p53), 0))
                                 : report_number(s->value);
}

static json_t *list_stats(const world *w) {
    json_t *stats = json_object();
    json_object_set_new(stats, "real_time_factor", report_number(w->pace.real_time_factor));
    json_object_set_new(stats, "step_ms", report_number(w->found.step_ms));
    set_count(stats, "late_ticks", w->pace.late_ticks);
    for (const statistic *s = w->found.stats.items; s->name; s++)
        json_object_set_new(stats, s->name, describe_statistic(s));
    json_object_set_new(stats, "passes", list_passes(&w->found));
    return stats;
}

json_t *report_summary(const world *w) {
    json_t *summary = start_report(w, "summary", w->state.tick);
    set_time(summary, w, w->state.tick);
    set_condition(summary, w);
    json_object_set_new(summary, "probes", report_findings(w, world_scene(w), OBJECT_PROBE));
    json_object_set_new(summary, "triggers", report_findings(w, world_scene(w), OBJECT_TRIGGER));
    json_object_set_new(summary, "bodies", report_bodies(w));
    if (scene_takes_type(world_scene(w), OBJECT_PIPE))
        json_object_set_new(summary, "fittings", fittings_describe(w));
    json_object_set_new(summary, "stats", list_stats(w));
    return summary;
}

json_t *report_description(const world *w) {
    json_t *description = report_summary(w);
    json_object_set_new(description, "hash", json_null());
    set_setting(description, w);
    set_past(description, w);
    return description;
}

static json_t *start_event(const world *w, uint64_t tick, const char *trigger_name) {
    json_t *event = start_report(w, "event", tick);
    set_count(event, "seq", w->last_seq + 1);
    set_time(event, w, tick);
    set_text(event, "utc", text_utc(hub_utc(w->hub)).text);
    set_text(event, "trigger", trigger_name);
    return event;
}

json_t *report_crossing_event(const world *w, const object *crossed, const watch *found) {
    json_t *event = start_event(w, w->state.tick, crossed->name);
    set_text(event, "edge", found->crossed == CROSSING_ENTER ? "enter" : "exit");
    set_text(event, "webhook", crossed->trigger.webhook[0] ? crossed->trigger.webhook : NULL);
    json_object_set_new(event, "value", report_number(found->value));
    json_object_set_new(event, "probes",
                        report_findings(w, w->state.finished->scene, OBJECT_PROBE));
    return event;
}

json_t *report_failure_event(const world *w, uint64_t tick, const char *trigger_name,
                             const fault *f) {
    json_t *event = start_event(w, tick, trigger_name);
    json_object_set_new(event, "error", reply_describe_fault(f));
    return event;
}

json_t *report_change(const world *w, const caller *who, const char *trigger_name,
                      json_t *details) {
    json_t *change = start_report(w, "change", state_next_tick(&w->state));
    json_object_set_new(change, "by", who ? json_string(who->player) : json_null());
    set_text(change, "trigger", trigger_name);
    json_object_update_new(change, details);
    return change;
}

json_t *report_new_scene(const edition *e) {
    return json_pack("{s:s, s:O, s:o}", "op", command_names[OP_RESET], "scene", e->scene->document,
                     "owners", json_copy(e->owners));
}
