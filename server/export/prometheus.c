#include "server/export/prometheus.h"

#include <string.h>

#include "protocol/fault.h"
#include "protocol/text.h"
#include "protocol/tree.h"

// One metric, and where its values are in the map of a world or of the server.
typedef struct family {
    const char *name;
    const char *type;
    const char *help;
    const char *key;
    // If the key holds a map, the label that its own keys go in.
    const char *label;
    // Writes the samples of one map, if they are not just what the key holds.
    void (*write)(const struct family *which, const json_t *source, FILE *out);
} family;

typedef struct label {
    const char *name;
    const char *value; // NULL leaves the label out.
} label;

// Samples

static void write_escaped(const char *text, FILE *out) {
    for (; *text; text++) {
        if (*text == '\\' || *text == '"' || *text == '\n')
            fputc('\\', out);
        fputc(*text == '\n' ? 'n' : *text, out);
    }
}

// `labels` ends with one that has no name.
static void write_sample(const char *name, const char *suffix, const label *labels, double value,
                         FILE *out) {
    fprintf(out, "%s%s", name, suffix);
    int count = 0;
    for (const label *l = labels; l->name; l++) {
        if (!l->value)
            continue;
        fprintf(out, "%c%s=\"", count++ ? ',' : '{', l->name);
        write_escaped(l->value, out);
        fputc('"', out);
    }
    fprintf(out, "%s %s\n", count ? "}" : "", text_number(value).text);
}

static const char *text_at(const json_t *map, const char *key) {
    return json_string_value(json_object_get(map, key));
}

static label world_of(const json_t *source) {
    return (label){"world", text_at(source, "world")};
}

// Null has no sample, so that `absent` finds it.
static void write_value(const family *which, const json_t *source, const char *key,
                        const json_t *value, FILE *out) {
    if (json_is_number(value) || json_is_boolean(value))
        write_sample(which->name, "", (label[]){world_of(source), {which->label, key}, {0}},
                     json_is_true(value) ? 1 : json_number_value(value), out);
}

static void write_plainly(const family *which, const json_t *source, FILE *out) {
    const json_t *held = json_object_get(source, which->key);
    if (!which->label) {
        write_value(which, source, NULL, held, out);
        return;
    }
    const char *key;
    json_t *value;
    TREE_FOR_EACH(held, key, value) {
        write_value(which, source, key, value, out);
    }
}

static void write_tick_histogram(const family *which, const json_t *source, FILE *out) {
    const json_t *buckets = json_object_get(source, "tick_buckets");
    if (!buckets)
        return;
    label world = world_of(source);
    for (size_t i = 0; i < json_array_size(buckets); i++) {
        const json_t *bucket = json_array_get(buckets, i);
        short_text bound = text_number(json_number_value(json_array_get(bucket, 0)));
        write_sample(which->name, "_bucket", (label[]){world, {"le", bound.text}, {0}},
                     json_number_value(json_array_get(bucket, 1)), out);
    }
    double ticks = json_number_value(json_object_get(source, "ticks"));
    write_sample(which->name, "_bucket", (label[]){world, {"le", "+Inf"}, {0}}, ticks, out);
    write_sample(which->name, "_sum", (label[]){world, {0}},
                 json_number_value(json_object_get(source, "tick_seconds")), out);
    write_sample(which->name, "_count", (label[]){world, {0}}, ticks, out);
}

static void write_world_info(const family *which, const json_t *source, FILE *out) {
    if (text_at(source, "kind"))
        write_sample(which->name, "",
                     (label[]){world_of(source), {"kind", text_at(source, "kind")}, {0}}, 1, out);
}

static void write_probe_info(const family *which, const json_t *source, FILE *out) {
    const char *name;
    json_t *about;
    TREE_FOR_EACH(json_object_get(source, which->key), name, about) {
        label labels[] = {world_of(source),
                          {"probe", name},
                          {"label", text_at(about, "label")},
                          {"unit", text_at(about, "unit")},
                          {0}};
        write_sample(which->name, "", labels, 1, out);
    }
}

static void write_build_info(const family *which, const json_t *source, FILE *out) {
    label labels[] = {{"version", SLUICE_VERSION},
                      {"backend", text_at(source, "backend")},
                      {"device", text_at(source, "device")},
                      {0}};
    write_sample(which->name, "", labels, 1, out);
}

static void write_refusals(const family *which, const json_t *source, FILE *out) {
    const char *transport;
    json_t *counts;
    TREE_FOR_EACH(json_object_get(source, which->key), transport, counts) {
        const char *code;
        json_t *count;
        TREE_FOR_EACH(counts, code, count) {
            write_sample(which->name, "", (label[]){{"transport", transport}, {"code", code}, {0}},
                         json_number_value(count), out);
        }
    }
}

// Families

static const family world_families[] = {
    {"sluice_world_info", "gauge", "A world and its kind.", .write = write_world_info},
    {"sluice_tick_seconds", "histogram", "The time of the step that a tick was part of.",
     .write = write_tick_histogram},
    {"sluice_pass_seconds", "gauge", "Each kernel's time in the last tick that was timed.",
     .key = "pass_seconds", .label = "pass"},
    {"sluice_real_time_factor", "gauge", "Simulated seconds per second. 0 at rest.",
     .key = "real_time_factor"},
    {"sluice_late_ticks_total", "counter", "Ticks skipped because the server fell behind.",
     .key = "late_ticks"},
    {"sluice_world_paused", "gauge", "Whether the world is paused.", .key = "paused"},
    {"sluice_world_stopped", "gauge", "Whether the world has failed, and waits for a reset.",
     .key = "stopped"},
    {"sluice_viewers", "gauge", "Open WebSockets.", .key = "viewers"},
    {"sluice_sent_bytes_total", "counter", "Messages sent on WebSockets and event streams.",
     .key = "sent_bytes"},
    {"sluice_sent_frames_total", "counter", "Pictures sent, counting each viewer's.",
     .key = "sent_frames"},
    {"sluice_dropped_frames_total", "counter",
     "Pictures skipped for viewers that could not take them.", .key = "dropped_frames"},
    {"sluice_events_total", "counter", "Events of the world's triggers.", .key = "events"},
    {"sluice_probe_value", "gauge", "A probe's last reading, in its own unit.", .key = "probes",
     .label = "probe"},
    {"sluice_probe_info", "gauge", "A probe's label and unit.", .key = "probe_texts",
     .write = write_probe_info},
    {"sluice_trigger_entered", "gauge", "Whether a trigger is entered.", .key = "triggers",
     .label = "trigger"},
    {"sluice_solver_stat", "gauge", "What the solver says of its last tick, such as its residual.",
     .key = "stats", .label = "stat"},
};

static const family server_families[] = {
    {"sluice_build_info", "gauge", "The version, and what it simulates on.",
     .write = write_build_info},
    {"sluice_healthy", "gauge", "Whether the store and the device are sound.", .key = "healthy"},
    {"sluice_worlds", "gauge", "Worlds in all.", .key = "worlds"},
    {"sluice_refusals_total", "counter", "Requests and commands that failed.", .key = "refusals",
     .write = write_refusals},
    {"sluice_http_sent_bytes_total", "counter", "HTTP responses sent.", .key = "http_sent_bytes"},
    {"sluice_encoding_seconds_total", "counter", "Processor time spent encoding frames.",
     .key = "encoding_seconds"},
    {"process_cpu_seconds_total", "counter", "Processor time used.", .key = "cpu_seconds"},
    {"process_resident_memory_bytes", "gauge", "The resident set.", .key = "resident_bytes"},
};

static void write_heading(const family *which, FILE *out) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", which->name, which->help, which->name,
            which->type);
}

static void write_samples(const family *which, const json_t *source, FILE *out) {
    (which->write ? which->write : write_plainly)(which, source, out);
}

// The cluster names its own figures.
static void write_cluster(const json_t *figures, FILE *out) {
    const char *key;
    const json_t *value;
    TREE_FOR_EACH(figures, key, value) {
        short_text name;
        snprintf(name.text, sizeof name.text, "sluice_cluster_%s", key);
        family own = {name.text, strstr(key, "_total") ? "counter" : "gauge",
                      "Of this member's connection to NATS.", .key = key};
        write_heading(&own, out);
        write_value(&own, NULL, NULL, value, out);
    }
}

void prometheus_write(const json_t *worlds, const json_t *server, FILE *out) {
    for (size_t i = 0; server && i < COUNT_OF(server_families); i++) {
        write_heading(&server_families[i], out);
        write_samples(&server_families[i], server, out);
    }
    write_cluster(json_object_get(server, "cluster"), out);
    for (size_t i = 0; i < COUNT_OF(world_families); i++) {
        write_heading(&world_families[i], out);
        for (size_t k = 0; k < json_array_size(worlds); k++)
            write_samples(&world_families[i], json_array_get(worlds, k), out);
    }
}
