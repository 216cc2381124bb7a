// `sluice run`: one world without a network, as fast as it can go.

#include <inttypes.h>
#include <math.h>

#include "server/cli/run_output.h"
#include "server/cli/run_progress.h"
#include "server/cli/run_signals.h"
#include "server/cli/scene_argument.h"
#include "server/cli/subcommand.h"
#include "server/cli/whole_file.h"
#include "server/core/checkpoint_file.h"
#include "server/net/system_time.h"

static const size_t max_checkpoint_bytes = (size_t)1 << 36;

typedef struct run_settings {
    double seconds;
    bool has_seconds;
    int64_t ticks;
    bool has_ticks;
    text_list overrides;
    const char *commands;
    const char *from;
    output_settings out;
} run_settings;

static const flag run_flags[] = {
    {"seconds", FLAG_NUMBER, offsetof(run_settings, seconds), .value_name = "S",
     .help = "stop at this simulated time", .max = 1e9,
     .given = offsetof(run_settings, has_seconds)},
    {"ticks", FLAG_INTEGER, offsetof(run_settings, ticks), .value_name = "N",
     .help = "stop after this tick", .max = 1e9, .given = offsetof(run_settings, has_ticks)},
    {"set", FLAG_TEXTS, offsetof(run_settings, overrides), .value_name = "KEY=VALUE",
     .help = "change the scene, as in params.dye_decay=0.1"},
    {"commands", FLAG_TEXT, offsetof(run_settings, commands), .value_name = "FILE",
     .help = "JSON Lines, each a command plus the \"tick\" that applies it"},
    {"from", FLAG_TEXT, offsetof(run_settings, from), .value_name = "CHECKPOINT",
     .help = "go on from a checkpoint, in place of a SCENE"},
    {"out", FLAG_TEXT, offsetof(run_settings, out.folder), .value_name = "DIR",
     .help = "write probes.csv, and each field after the last tick"},
    {"every", FLAG_NUMBER, offsetof(run_settings, out.every_seconds), .value_name = "SECONDS",
     .help = "write a numbered series of the fields too, with a .pvd for ParaView", .min = 1e-6,
     .max = 1e9},
    {"fields", FLAG_TEXT, offsetof(run_settings, out.fields), .value_name = "LIST",
     .help = "write only these fields, as in dye,velocity"},
    {"formats", FLAG_TEXT, offsetof(run_settings, out.formats), .value_name = "LIST",
     .help = "write fields as any of npy,png,vti,vtp,csv; by default npy, png and VTK"},
};

typedef struct run {
    const run_settings *settings;
    uint64_t first_tick; // That it starts after.
    uint64_t tick_count;
    uint64_t tick; // The last that has run.
    double tick_rate;
    command_file commands;
    run_output output;
    device *device;
    playback *playback;
} run;

static uint64_t count_ticks(const run_settings *settings, const scene *s) {
    return (uint64_t)(settings->has_ticks ? settings->ticks
                                          : llround(settings->seconds * s->tick_rate));
}

static checkpoint *load_scene(const run *r, const char *argument, fault *f) {
    load_options options = {
        .scene.has_gpu = device_describe(r->device)->is_gpu,
        .overrides = r->settings->overrides.items,
        .override_count = r->settings->overrides.count,
    };
    scene *loaded = scene_argument_load(argument, &options, f);
    return loaded ? checkpoint_create(edition_create(loaded, NULL)) : NULL;
}

static checkpoint *load_checkpoint(const char *path, fault *f) {
    byte_buffer bytes = {0};
    checkpoint *loaded = NULL;
    if (whole_file_read(path, max_checkpoint_bytes, &bytes, f)) {
        loaded = checkpoint_decode(bytes.data, bytes.length, f);
        if (!loaded)
            fail(f, f->status, "%s: %s", path, f->message);
    }
    byte_buffer_clear(&bytes);
    return loaded;
}

static bool plan_ticks(run *r, const checkpoint *start, fault *f) {
    r->first_tick = r->tick = start->tick;
    r->tick_count = count_ticks(r->settings, start->edition->scene);
    r->tick_rate = start->edition->scene->tick_rate;
    if (r->tick_count < r->tick)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "the checkpoint is at tick %" PRIu64
                    " already; --ticks and --seconds count from "
                    "the world's start",
                    r->tick);
    return !r->settings->commands ||
           command_file_read(&r->commands, r->settings->commands, start, f);
}

static bool start_world(run *r, const char *argument, fault *f) {
    const run_settings *settings = r->settings;
    checkpoint *start = settings->from ? load_checkpoint(argument, f) : load_scene(r, argument, f);
    if (!start || !plan_ticks(r, start, f)) {
        checkpoint_destroy(start);
        return false;
    }

    // Nobody addresses this world, so any file's name will do, and so will a pipe.
    char name[SCENE_NAME_SIZE];
    bool has_name = scene_argument_name(argument, name, &(fault){0});
    scene *loaded = scene_copy(start->edition->scene);
    r->playback =
        playback_start(r->device, system_time_source(), has_name ? name : "world", start, f);
    run_signals_catch();
    bool has_started = r->playback != NULL;
    if (has_started && settings->out.folder)
        has_started = run_output_open(&r->output, &settings->out, r->playback, loaded, &r->commands,
                                      r->tick_count - r->first_tick, f);
    scene_destroy(loaded);
    return has_started;
}

static bool run_tick(run *r, fault *f) {
    return command_file_apply(&r->commands, r->playback, ++r->tick, f) &&
           playback_tick(r->playback, f) &&
           (!r->settings->out.folder ||
            run_output_add_tick(&r->output, r->tick - r->first_tick, f));
}

static bool run_ticks(run *r, fault *f) {
    run_progress bar = run_progress_start(r->tick_count - r->first_tick, r->tick_rate);
    bool is_sound = true;
    while (is_sound && r->tick < r->tick_count && !run_signals_ask_to_stop()) {
        is_sound = run_tick(r, f);
        run_progress_update(&bar, r->tick - r->first_tick);
    }
    run_progress_erase(&bar);
    if (!is_sound)
        return false;

    if (r->tick < r->tick_count)
        fprintf(stderr, "sluice: interrupted after tick %" PRIu64 " of %" PRIu64 "\n", r->tick,
                r->tick_count);
    else if (r->commands.applied < r->commands.count)
        fprintf(stderr, "sluice: the run ended at tick %" PRIu64 ", before %zu of the commands\n",
                r->tick_count, r->commands.count - r->commands.applied);
    return true;
}

// The results of an interrupted run do not take the place of an earlier one's.
static bool finish_output(run *r, fault *f) {
    return run_output_finish(&r->output, f) &&
           (r->tick < r->tick_count || run_output_publish(&r->output, f));
}

static bool print_result(playback *p, fault *f) {
    json_t *result = playback_result(p, f);
    if (!result)
        return false;
    report_json(result);
    json_decref(result);
    return true;
}

static bool check_settings(const run_settings *settings, size_t scene_count, fault *f) {
    const output_settings *out = &settings->out;
    if (scene_count == (settings->from != NULL))
        return fail(f, STATUS_INVALID_ARGUMENT, "run needs either a SCENE or --from CHECKPOINT");
    if (settings->from && settings->overrides.count > 0)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "--set changes a SCENE; with --from, give a `set` command");
    if (settings->has_seconds == settings->has_ticks)
        return fail(f, STATUS_INVALID_ARGUMENT, "run needs either --seconds or --ticks");
    if (!out->folder && (out->every_seconds > 0 || out->fields || out->formats))
        return fail(f, STATUS_INVALID_ARGUMENT, "--every, --fields and --formats need --out DIR");
    return true;
}

static bool carry_out(run *r, const invocation *given, fault *f) {
    const run_settings *settings = r->settings;
    if (!check_settings(settings, given->operands.count, f))
        return false;
    r->device = device_open(&given->device, f);
    if (!r->device ||
        !start_world(r, settings->from ? settings->from : given->operands.items[0], f) ||
        !run_ticks(r, f))
        return false;
    if (settings->out.folder && !finish_output(r, f))
        return false;
    return print_result(r->playback, f);
}

static exit_status run_scene(const invocation *given) {
    run r = {.settings = given->settings};
    fault f;
    exit_status result = carry_out(&r, given, &f) ? EXIT_DONE : report_fault(&f);
    run_output_close(&r.output);
    playback_destroy(r.playback);
    device_close(r.device);
    command_file_clear(&r.commands);
    run_signals_pass_on();
    return result;
}

const subcommand run_subcommand = {
    .name = "run",
    .summary = "Run one world without a network, as fast as it can",
    .details =
        "SCENE is a YAML or JSON file, or the name of a built-in. Prints one JSON object: the\n"
        "last summary, plus `backend`, `events` and `hash`.",
    .operands = "[SCENE]",
    .max_operands = 1,
    .flags = run_flags,
    .flag_count = COUNT_OF(run_flags),
    .settings_size = sizeof(run_settings),
    .simulates = true,
    .run = run_scene,
};
