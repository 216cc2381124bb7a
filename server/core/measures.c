// The hub's figures for monitoring. Each answer is made afresh, so it may go to another thread.

#include "server/core/front/front_private.h"
#include "server/core/report.h"

json_t *refusals_describe(const refusal_counts *counts) {
    json_t *by_code = json_object();
    for (int i = STATUS_OK + 1; i < STATUS_COUNT; i++)
        json_object_set_new(by_code, status_code((status)i),
                            json_integer((json_int_t)counts->by_status[i]));
    return by_code;
}

tick_totals hub_tick_totals(const hub *h) {
    tick_totals totals = {0};
    const world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        totals.count += w->tally.ticks;
        totals.late += w->pace.late_ticks;
        totals.seconds += w->tally.tick_seconds;
    }
    return totals;
}

json_t *hub_measure(const hub *h) {
    if (h->front)
        return json_pack("{s:b, s:{s:o}, s:o}", "healthy", hub_check_health(h, &(fault){0}),
                         "refusals", "websocket", refusals_describe(&h->refusals), "cluster",
                         h->front->cluster->measure(h->front->cluster));
    return json_pack("{s:s, s:s, s:b, s:I, s:f, s:{s:o}}", "backend",
                     backend_name(h->hardware.backend), "device", h->hardware.name, "healthy",
                     hub_check_health(h, &(fault){0}), "worlds", (json_int_t)h->world_count,
                     "encoding_seconds", h->encoded.seconds, "refusals", "websocket",
                     refusals_describe(&h->refusals));
}

static json_t *list_probe_texts(const scene *s) {
    json_t *by_name = json_object();
    const json_t *objects = json_object_get(s->document, "objects");
    for (size_t i = 0; i < s->object_count; i++) {
        const json_t *written = json_object_get(objects, s->objects[i].name);
        const char *label = json_string_value(json_object_get(written, "label"));
        const char *unit = json_string_value(json_object_get(written, "unit"));
        if (s->objects[i].type == OBJECT_PROBE && (label || unit))
            json_object_set_new(by_name, s->objects[i].name,
                                json_pack("{s:s*, s:s*}", "label", label, "unit", unit));
    }
    return by_name;
}

static json_t *list_pass_seconds(const findings *found) {
    json_t *by_name = json_object();
    for (size_t i = 0; i < found->pass_count; i++)
        json_object_set_new(by_name, found->passes[i].name,
                            report_number(found->passes[i].total_ms / 1000));
    return by_name;
}

static json_t *list_solver_stats(const findings *found) {
    json_t *by_name = json_object();
    for (const statistic *s = found->stats.items; s->name; s++)
        json_object_set_new(by_name, s->name, report_number(s->value));
    return by_name;
}

static void measure_audience(const world *w, json_t *measures) {
    json_object_update_new(measures, tally_describe_sending(&w->tally));
    json_object_set_new(measures, "viewers", json_integer((json_int_t)w->presence.count));
}

static void measure_simulation(const world *w, json_t *measures) {
    const scene *s = world_scene(w);
    json_object_update_new(measures, tally_describe_ticks(&w->tally));
    json_object_update_new(measures,
                           json_pack("{s:s, s:b, s:b}", "kind", scene_kind_name(s), "paused",
                                     w->pace.is_paused, "stopped", w->stopped.status != STATUS_OK));
    json_object_set_new(measures, "real_time_factor", report_number(w->pace.real_time_factor));
    json_object_set_new(measures, "late_ticks", json_integer((json_int_t)w->pace.late_ticks));
    json_object_set_new(measures, "events", json_integer((json_int_t)w->events.last_seq));
    json_object_set_new(measures, "probes", report_findings(w, s, OBJECT_PROBE));
    json_object_set_new(measures, "triggers", report_findings(w, s, OBJECT_TRIGGER));
    json_object_set_new(measures, "probe_texts", list_probe_texts(s));
    json_object_set_new(measures, "pass_seconds", list_pass_seconds(&w->found));
    json_object_set_new(measures, "stats", list_solver_stats(&w->found));
}

// Each member of a cluster gives its own part, so that sums over them all come out right.
static json_t *measure_world(const world *w) {
    json_t *measures = json_pack("{s:s}", "world", w->name);
    if (!w->hub->node)
        measure_audience(w, measures);
    if (!w->mirror)
        measure_simulation(w, measures);
    return measures;
}

json_t *hub_measure_worlds(const hub *h, const caller *who) {
    json_t *all = json_array();
    const world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (caller_check_role(who, w->name, ROLE_VIEW, &(fault){0}))
            json_array_append_new(all, measure_world(w));
    }
    return all;
}
