// `sluice bench`: runs the cases, and prints their figures.

#include "server/cli/bench/bench.h"
#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/venue.h"

#include <string.h>

#include "protocol/text.h"
#include "server/cli/subcommand.h"

typedef struct bench_settings {
    bench_options options;
    bool json;
} bench_settings;

static const bench_case *const cases[] = {
    &grid_bench,  &obstacles_bench, &moving_bench,  &threads_bench, &probes_bench,
    &codec_bench, &liquid_bench,    &pipes_bench,   &swarm_bench,   &stream_bench,
    &shell_bench, &fanout_bench,    &latency_bench, &storage_bench, &neighbors_bench,
    &rooms_bench, &stadium_bench};

static const flag bench_flags[] = {
    {"json", FLAG_SWITCH, offsetof(bench_settings, json), .help = "print one JSON object"},
    {"cells", FLAG_INTEGER, offsetof(bench_settings, options.cells), .value_name = "N",
     .help = "measure N by N cells, in place of sizes that suit the device", .min = 64,
     .max = 16384},
    {"particles", FLAG_INTEGER, offsetof(bench_settings, options.particles), .value_name = "N",
     .help = "measure a liquid or a swarm of about N particles, likewise", .min = 500, .max = 16e6},
    {"ticks", FLAG_INTEGER, offsetof(bench_settings, options.ticks), .value_name = "N",
     .help = "ticks to time, after a warm-up", .initial = "300", .min = 1, .max = 1e6},
    {"passes", FLAG_SWITCH, offsetof(bench_settings, options.passes),
     .help = "time each kernel too, in further ticks"},
    {"scene", FLAG_TEXT, offsetof(bench_settings, options.scene), .value_name = "SCENE",
     .help = "for `codec`: a world in place of its own three"},
    {"commands", FLAG_TEXT, offsetof(bench_settings, options.commands), .value_name = "FILE",
     .help = "for `codec`: that world's commands, as for `run`"},
    {"seconds", FLAG_NUMBER, offsetof(bench_settings, options.seconds), .value_name = "S",
     .help = "how long to stream or to serve", .initial = "5", .min = 0.03, .max = 3600},
    {"out", FLAG_TEXT, offsetof(bench_settings, options.out), .value_name = "DIR",
     .help = "for `codec`: where to leave truth.rgb, decoded.rgb and stream.bin"},
    {"seed", FLAG_INTEGER, offsetof(bench_settings, options.seed), .value_name = "N",
     .help = "chooses the players' strokes", .initial = "1", .max = 1e9},
    {"bitrate", FLAG_NUMBER, offsetof(bench_settings, options.megabits), .value_name = "MBIT",
     .help = "for `codec`: the stream's cap", .initial = "12", .min = 0.01, .max = 1e4},
    {"no-baseline", FLAG_SWITCH, offsetof(bench_settings, options.is_alone),
     .help = "for `codec`: leave out libx264"},
    {"stadium", FLAG_SWITCH, offsetof(bench_settings, options.is_stadium),
     .help = "for `codec`: the world and the players of `stadium`"},
    {"viewers", FLAG_INTEGER, offsetof(bench_settings, options.viewers), .value_name = "N",
     .help = "for `fanout` and `stadium`: in place of 1000 and 500", .min = 5, .max = 16000},
    {"worlds", FLAG_INTEGER, offsetof(bench_settings, options.worlds), .value_name = "N",
     .help = "for `rooms`: in place of a number that suits the device", .min = 1,
     .max = VENUE_MAX_WORLDS},
    {"most", FLAG_SWITCH, offsetof(bench_settings, options.finds_most),
     .help = "for `fanout` and `rooms`: find the most that are served on time"},
};

static bool is_named(const bench_case *c, operand_list names) {
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], c->name) == 0)
            return true;
    }
    return names.count == 0;
}

static bool check_names(operand_list names, fault *f) {
    for (size_t i = 0; i < names.count; i++) {
        suggestion likely = {.typed = names.items[i]};
        bool is_known = false;
        for (size_t j = 0; j < COUNT_OF(cases); j++) {
            is_known |= strcmp(names.items[i], cases[j]->name) == 0;
            suggestion_offer(&likely, cases[j]->name);
        }
        if (!is_known)
            return fail(f, STATUS_INVALID_ARGUMENT, "`sluice bench --help` lists no case %s%s",
                        text_quote(names.items[i]).text, suggestion_text(&likely).text);
    }
    return true;
}

static void print_row(const bench_case *c, json_t *row) {
    for (size_t i = 0; i < c->column_count; i++) {
        const json_t *figure = json_object_get(row, c->columns[i].key);
        if (json_is_number(figure))
            printf("%12.*f", c->columns[i].decimals, json_number_value(figure));
        else
            printf("%12s", json_is_string(figure) ? json_string_value(figure) : "-");
    }
    putchar('\n');

    json_t *passes = json_object_get(row, "passes");
    const char *name;
    json_t *time_ms;
    json_object_foreach(passes, name, time_ms) {
        printf("%24s%12.3f\n", name, json_number_value(time_ms));
    }
}

static void print_table(const bench_case *c, const json_t *rows) {
    printf("\n%s: %s\n", c->name, c->summary);
    for (size_t i = 0; i < c->column_count; i++)
        printf("%12s", c->columns[i].heading);
    putchar('\n');
    for (size_t i = 0; i < json_array_size(rows); i++)
        print_row(c, json_array_get(rows, i));
    fflush(stdout);
}

static bool run_cases(device *d, const invocation *given, fault *f) {
    const bench_settings *settings = given->settings;
    bench_options options = settings->options;
    if (!floor_measure(d, &options.floor, f))
        return false;
    double copy_gigabytes = options.floor.bytes_per_ms / 1e6;
    double dispatch_us = options.floor.dispatch_ms * 1e3;
    const device_info *info = device_describe(d);
    json_t *by_case = json_object();
    json_t *results = json_pack("{ss ss sf sf so}", "device", info->name, "backend",
                                backend_name(info->backend), "copy_gigabytes_per_second",
                                copy_gigabytes, "dispatch_us", dispatch_us, "cases", by_case);
    if (!settings->json)
        printf("%s (%s): a copy moves %.0f GB/s, and an empty dispatch takes %.2f µs\n", info->name,
               backend_name(info->backend), copy_gigabytes, dispatch_us);

    bool is_done = true;
    for (size_t i = 0; is_done && i < COUNT_OF(cases); i++) {
        if (!is_named(cases[i], given->operands))
            continue;
        json_t *rows = json_array();
        json_object_set_new(by_case, cases[i]->name, rows);
        is_done = wake_device(d, f) && cases[i]->run(d, &options, rows, f);
        if (is_done && !settings->json)
            print_table(cases[i], rows);
    }
    if (is_done && settings->json)
        report_json(results);
    json_decref(results);
    return is_done;
}

static exit_status bench(const invocation *given) {
    fault f;
    device *d = check_names(given->operands, &f) ? device_open(&given->device, &f) : NULL;
    bool is_done = d && run_cases(d, given, &f);
    device_close(d);
    return is_done ? EXIT_DONE : report_fault(&f);
}

const subcommand bench_subcommand = {
    .name = "bench",
    .summary = "Measure Sluice beside its baselines",
    .details =
        "The cases are `grid`, `obstacles`, `moving`, `threads`, `probes`, `codec`, `liquid`,\n"
        "`pipes`, `swarm`, `stream`, `shell`, `fanout`, `latency`, `storage`, `neighbors`,\n"
        "`rooms` and `stadium`; with none named, all are run. A step's times are means for a\n"
        "tick: the device's own, and the wall's, which adds recording and waiting. Its floor is\n"
        "the time to read and write the state once at the speed of a bare copy, plus its\n"
        "dispatches at the cost of empty ones.",
    .operands = "[CASE...]",
    .max_operands = SIZE_MAX,
    .flags = bench_flags,
    .flag_count = COUNT_OF(bench_flags),
    .settings_size = sizeof(bench_settings),
    .simulates = true,
    .run = bench,
};
