// `sluice serve`: serves one world for each scene, or the built-in gallery.

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "protocol/text.h"
#include "server/cli/link.h"
#include "server/cli/scene_argument.h"
#include "server/cli/secret.h"
#include "server/cli/subcommand.h"
#include "server/net/server.h"

enum {
    LINK_SECONDS = 24 * 60 * 60
};

typedef struct serve_settings {
    const char *listen;
    const char *data;
    const char *public_url;
    int anonymous;
    bool has_anonymous;
    text_list origins;
    double viewer_megabits;
    double total_megabits;
} serve_settings;

static const char *const anonymous_words[] = {
    [ROLE_NONE] = "none", [ROLE_VIEW] = "view", [ROLE_PLAY] = "play", NULL};

static const flag serve_flags[] = {
    {"listen", FLAG_TEXT, offsetof(serve_settings, listen), .value_name = "HOST:PORT",
     .help = "where to listen; port 0 picks a free one", .initial = DEFAULT_LISTEN},
    DATA_FLAG(serve_settings),
    {"public-url", FLAG_TEXT, offsetof(serve_settings, public_url), .value_name = "URL",
     .help = "where others reach the server, for its links and as its own Host and Origin"},
    {"anonymous", FLAG_CHOICE, offsetof(serve_settings, anonymous),
     .help = "the role of a caller without a token (default: none, but play in the gallery on a "
             "loopback address)",
     .choices = anonymous_words, .given = offsetof(serve_settings, has_anonymous)},
    {"origin", FLAG_TEXTS, offsetof(serve_settings, origins), .value_name = "URL",
     .help = "another site whose pages may use the server"},
    {"max-viewer-bitrate", FLAG_NUMBER, offsetof(serve_settings, viewer_megabits),
     .value_name = "MBIT/S",
     .help = "the most that one viewer's frames, or one download, may take (default: only the caps "
             "of compact frames)",
     .min = 0.1, .max = 1e6},
    {"max-egress", FLAG_NUMBER, offsetof(serve_settings, total_megabits), .value_name = "MBIT/S",
     .help = "the most that the server sends in all, shared equally (default: no limit)",
     .min = 0.1, .max = 1e6},
};

static bool read_policy(const serve_settings *settings, web_url *origins, access_policy *policy,
                        fault *f) {
    *policy = (access_policy){
        .anonymous = (role)settings->anonymous,
        .origins = origins,
        .origin_count = settings->origins.count,
    };
    for (size_t i = 0; i < settings->origins.count; i++)
        if (!web_url_parse(settings->origins.items[i], "--origin", &origins[i], f))
            return false;
    if (settings->public_url &&
        !web_url_parse(settings->public_url, "--public-url", &policy->public_url, f))
        return false;
    return authority_parse_listen(settings->listen, &policy->listen, f) &&
           secret_load(settings->data, &policy->secret, f);
}

static bool add_gallery(server *s, const load_options *loading, bool is_demo, fault *f) {
    for (size_t i = 0; i < builtin_scenes.count; i++) {
        const embedded_file *file = &builtin_scenes.files[i];
        char name[SCENE_NAME_SIZE];
        CHECK(scene_argument_name(file->name, name, f));
        scene *description = builtin_scene_load(file, loading, f);
        if (!description || !server_add_world(s, name, description, is_demo, f))
            return false;
    }
    return true;
}

static bool add_scenes(server *s, const operand_list *scenes, const load_options *loading,
                       fault *f) {
    for (size_t i = 0; i < scenes->count; i++) {
        char name[SCENE_NAME_SIZE];
        if (!scene_argument_name(scenes->items[i], name, f))
            return false;
        scene *description = scene_argument_load(scenes->items[i], loading, f);
        if (!description)
            return false;
        if (server_add_world(s, name, description, false, f))
            continue;
        if (f->status == STATUS_CONFLICT)
            fail(f, STATUS_INVALID_ARGUMENT, "two scenes would both be the world \"%s\"", name);
        return false;
    }
    return true;
}

static bool add_worlds(server *s, const invocation *given, const device_info *hardware, fault *f) {
    const serve_settings *settings = given->settings;
    load_options loading = {.scene.has_gpu = hardware->is_gpu};
    if (given->operands.count > 0)
        return add_scenes(s, &given->operands, &loading, f);
    return add_gallery(s, &loading, server_policy(s)->is_loopback && !settings->has_anonymous, f);
}

static void announce(const access_policy *policy, const device_info *hardware) {
    web_url local = web_url_of_listener(&policy->listen);
    fprintf(stderr, "sluice: simulating on %s (%s)\n", hardware->name,
            backend_name(hardware->backend));
    printf("Serving at %s/\n", local.text);

    // Output that is not a terminal ends up in a log, where no token belongs.
    if (isatty(STDOUT_FILENO)) {
        const web_url *url = policy->public_url.text[0] ? &policy->public_url : &local;
        double expiry_utc = (double)time(NULL) + LINK_SECONDS;
        printf("\nAdmin link, good for a day:\n");
        link_print(url, &policy->secret, &(caller){.role = ROLE_ADMIN, .expiry_utc = expiry_utc});
        printf("\nInvitation to play, good for a day:\n");
        link_print(url, &policy->secret, &(caller){.role = ROLE_PLAY, .expiry_utc = expiry_utc});
    }
    fflush(stdout);
}

static exit_status serve(const invocation *given) {
    web_url origins[FLAG_MAX_REPEATS];
    const serve_settings *settings = given->settings;
    server_options options = {
        .limits.viewer_bits_per_second = 1e6 * settings->viewer_megabits,
        .limits.total_bits_per_second = 1e6 * settings->total_megabits,
    };
    fault f;
    if (!read_policy(settings, origins, &options.policy, &f))
        return report_fault(&f);
    options.device = device_open(&given->device, &f);
    if (!options.device)
        return report_fault(&f);

    const device_info *hardware = device_describe(options.device);
    server *s = server_create(&options, &f);
    bool is_ready = s && add_worlds(s, given, hardware, &f);
    if (is_ready) {
        announce(server_policy(s), hardware);
        server_run(s);
    }
    server_destroy(s);
    device_close(options.device);
    return is_ready ? EXIT_DONE : report_fault(&f);
}

const subcommand serve_subcommand = {
    .name = "serve",
    .summary = "Serve one world for each scene, or the built-in gallery",
    .details =
        "A SCENE is a YAML or JSON file, or the name of a built-in. Its world is named after\n"
        "the file's stem. SIGINT or SIGTERM stops the server.",
    .operands = "[SCENE...]",
    .max_operands = SIZE_MAX,
    .flags = serve_flags,
    .flag_count = COUNT_OF(serve_flags),
    .settings_size = sizeof(serve_settings),
    .simulates = true,
    .run = serve,
};
