// `sluice check`: validates scenes, without a device.

#include "server/cli/scene_argument.h"
#include "server/cli/subcommand.h"
#include "sim/scene/advice.h"

typedef struct check_settings {
    bool print;
    text_list overrides;
} check_settings;

static const flag check_flags[] = {
    {"print", FLAG_SWITCH, offsetof(check_settings, print),
     .help = "print each scene as a line of JSON, as it resolves without a GPU"},
    {"set", FLAG_TEXTS, offsetof(check_settings, overrides), .value_name = "KEY=VALUE",
     .help = "change a value first, as in params.dye_decay=0.1"},
};

static void print_advice(const char *argument, const scene *s) {
    json_t *advice = scene_advice(s);
    for (size_t i = 0; i < json_array_size(advice); i++)
        fprintf(stderr, "%s: warning: %s\n", argument,
                json_string_value(json_array_get(advice, i)));
    json_decref(advice);
}

static bool check_scene(const char *argument, const check_settings *settings) {
    const load_options options = {
        .overrides = settings->overrides.items,
        .override_count = settings->overrides.count,
    };
    fault f;
    scene *s = scene_argument_load(argument, &options, &f);
    if (!s) {
        // The message starts the line, which is where editors look for a file and a place.
        fprintf(stderr, "%s\n", f.message);
        return false;
    }
    print_advice(argument, s);
    if (settings->print)
        report_json(s->document);
    else
        printf("%s: ok\n", argument);
    scene_destroy(s);
    return true;
}

static exit_status check_scenes(const invocation *given) {
    exit_status result = EXIT_DONE;
    for (size_t i = 0; i < given->operands.count; i++) {
        if (!check_scene(given->operands.items[i], given->settings))
            result = EXIT_BAD_INPUT;
    }
    return result;
}

const subcommand check_subcommand = {
    .name = "check",
    .summary = "Validate scenes",
    .details = "A SCENE is a YAML or JSON file, or the name of a built-in. Each one's first error\n"
               "is printed as FILE:LINE:COLUMN: MESSAGE. Warnings do not fail the check.",
    .operands = "SCENE...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flags = check_flags,
    .flag_count = COUNT_OF(check_flags),
    .settings_size = sizeof(check_settings),
    .run = check_scenes,
};
