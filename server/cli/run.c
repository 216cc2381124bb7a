// `sluice run`: one world without a network, as fast as it can go.

#include <inttypes.h>
#include <math.h>

#include "server/cli/run_output.h"
#include "server/cli/scene_argument.h"
#include "server/cli/subcommand.h"
#include "server/net/system_time.h"

typedef struct run_settings {
    double seconds;
    bool has_seconds;
    int64_t ticks;
    bool has_ticks;
    text_list overrides;
    const char *commands;
    const char *out;
} run_settings;

static const flag run_flags[] = {
    {"seconds", FLAG_NUMBER, offsetof(run_settings, seconds), .value_name = "S",
     .help = "stop after this much simulated time", .max = 1e9,
     .given = offsetof(run_settings, has_seconds)},
    {"ticks", FLAG_INTEGER, offsetof(run_settings, ticks), .value_name = "N",
     .help = "stop after this many ticks", .max = 1e9, .given = offsetof(run_settings, has_ticks)},
    {"set", FLAG_TEXTS, offsetof(run_settings, overrides), .value_name = "KEY=VALUE",
     .help = "change the scene, as in params.dye_decay=0.1"},
    {"commands", FLAG_TEXT, offsetof(run_settings, commands), .value_name = "FILE",
     .help = "JSON Lines, each a command plus the \"tick\" that applies it"},
    {"out", FLAG_TEXT, offsetof(run_settings, out), .value_name = "DIR",
     .help = "write probes.csv, and FIELD.npy for each field at the end"},
};

typedef struct run {
    const run_settings *settings;
    uint64_t tick_count;
    command_file commands;
    run_output output;
    device *device;
    playback *playback;
} run;

static uint64_t count_ticks(const run_settings *settings, const scene *s) {
    return (uint64_t)(settings->has_ticks ? settings->ticks
                                          : llround(settings->seconds * s->tick_rate));
}

static bool start_world(run *r, const char *argument, fault *f) {
    const run_settings *settings = r->settings;
    load_options options = {
        .scene.has_gpu = device_describe(r->device)->is_gpu,
        .overrides = settings->overrides.items,
        .override_count = settings->overrides.count,
    };
    scene *loaded = scene_argument_load(argument, &options, f);
    if (!loaded)
        return false;
    r->tick_count = count_ticks(settings, loaded);

    // Nobody addresses this world, so any file's name will do, and so will a pipe.
    char name[SCENE_NAME_SIZE];
    bool has_name = scene_argument_name(argument, name, &(fault){0});
    checkpoint *start = checkpoint_create(edition_create(scene_copy(loaded), NULL));
    r->playback =
        playback_start(r->device, system_time_source(), has_name ? name : "world", start, f);
    bool has_started = r->playback && (!settings->out || run_output_open(&r->output, settings->out,
                                                                         loaded, &r->commands, f));
    scene_destroy(loaded);
    return has_started;
}

static bool apply_line(run *r, const command_line *line, fault *f) {
    json_t *request = command_file_command(&r->commands, line);
    bool is_applied = playback_apply(r->playback, NULL, request, f);
    json_decref(request);
    if (!is_applied) {
        command_file_locate(&r->commands, line, f);
        f->status = STATUS_INVALID_ARGUMENT;
    }
    return is_applied;
}

static bool run_ticks(run *r, fault *f) {
    const command_file *file = &r->commands;
    size_t next = 0;
    for (uint64_t tick = 1; tick <= r->tick_count; tick++) {
        for (; next < file->count && file->lines[next].tick == tick; next++)
            if (!apply_line(r, &file->lines[next], f))
                return false;
        if (!playback_tick(r->playback, f))
            return false;
        if (r->settings->out && !run_output_add_row(&r->output, r->playback, f))
            return false;
    }
    if (next < file->count)
        fprintf(stderr, "sluice: the run ended at tick %" PRIu64 ", before %zu of the commands\n",
                r->tick_count, file->count - next);
    return true;
}

static bool print_result(playback *p, fault *f) {
    json_t *result = playback_result(p, f);
    if (!result)
        return false;
    report_json(result);
    json_decref(result);
    return true;
}

static bool carry_out(run *r, const invocation *given, fault *f) {
    const run_settings *settings = r->settings;
    if (settings->has_seconds == settings->has_ticks)
        return fail(f, STATUS_INVALID_ARGUMENT, "run needs either --seconds or --ticks");
    if (settings->commands && !command_file_read(&r->commands, settings->commands, f))
        return false;
    r->device = device_open(&given->device, f);
    if (!r->device || !start_world(r, given->operands.items[0], f) || !run_ticks(r, f))
        return false;
    if (settings->out && !run_output_finish(&r->output, r->playback, f))
        return false;
    return print_result(r->playback, f);
}

static exit_status run_scene(const invocation *given) {
    run r = {.settings = given->settings};
    fault f;
    exit_status result = carry_out(&r, given, &f) ? EXIT_DONE : report_fault(&f);
    playback_destroy(r.playback);
    device_close(r.device);
    run_output_clear(&r.output);
    command_file_clear(&r.commands);
    return result;
}

const subcommand run_subcommand = {
    .name = "run",
    .summary = "Run one world without a network, as fast as it can",
    .details =
        "SCENE is a YAML or JSON file, or the name of a built-in. Prints one JSON object: the\n"
        "last summary, plus `backend`, `events` and `hash`.",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .flags = run_flags,
    .flag_count = COUNT_OF(run_flags),
    .settings_size = sizeof(run_settings),
    .simulates = true,
    .run = run_scene,
};
