// `sluice serve`: serves one world for each scene, or the built-in gallery.

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "protocol/text.h"
#include "server/cli/build_id.h"
#include "server/cli/data_folder.h"
#include "server/cli/folders.h"
#include "server/cli/link.h"
#include "server/cli/scene_argument.h"
#include "server/cli/secret.h"
#include "server/cli/subcommand.h"
#include "server/core/digest.h"
#include "server/net/gallery.h"
#include "server/net/server.h"
#include "server/store/folder_store.h"

enum {
    LINK_SECONDS = 24 * 60 * 60
};

typedef struct serve_settings {
    const char *listen;
    const char *data;
    bool is_ephemeral;
    double checkpoint_seconds;
    double history_seconds;
    const char *public_url;
    int anonymous;
    bool has_anonymous;
    text_list origins;
    double viewer_megabits;
    double total_megabits;
    text_list webhooks;
    double commands_per_second;
    text_list proxies;
    tls_files tls;
    int64_t connections;
    int64_t address_connections;
    double memory_megabytes;
    int log_format;
} serve_settings;

static const char *const anonymous_words[] = {
    [ROLE_NONE] = "none", [ROLE_VIEW] = "view", [ROLE_PLAY] = "play", NULL};

static const char *const log_words[] = {[LOG_TEXT] = "text", [LOG_JSON] = "json", NULL};

static const flag serve_flags[] = {
    {"listen", FLAG_TEXT, offsetof(serve_settings, listen), .value_name = "HOST:PORT",
     .help = "where to listen; port 0 picks a free one", .initial = DEFAULT_LISTEN},
    DATA_FLAG(serve_settings),
    {"ephemeral", FLAG_SWITCH, offsetof(serve_settings, is_ephemeral),
     .help = "keep worlds in memory only, so that a restart begins them anew"},
    {"checkpoint-every", FLAG_NUMBER, offsetof(serve_settings, checkpoint_seconds),
     .value_name = "SECONDS", .help = "the most of a world's time between its checkpoints",
     .initial = "300", .min = 0.01, .max = 1e6},
    {"history", FLAG_NUMBER, offsetof(serve_settings, history_seconds), .value_name = "SECONDS",
     .help = "how much of a world's time can be rewound and replayed", .initial = "600",
     .min = 0.01, .max = 1e9},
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
    {"webhook", FLAG_TEXTS, offsetof(serve_settings, webhooks), .value_name = "NAME=URL",
     .help = "where to post the events of triggers that name it; `sluice webhook NAME` prints its "
             "secret"},
    {"tls-cert", FLAG_TEXT, offsetof(serve_settings, tls.certificate), .value_name = "FILE",
     .help = "serve HTTPS with this PEM certificate chain; SIGHUP reads it again"},
    {"tls-key", FLAG_TEXT, offsetof(serve_settings, tls.key), .value_name = "FILE",
     .help = "that certificate's key"},
    {"trusted-proxy", FLAG_TEXTS, offsetof(serve_settings, proxies), .value_name = "CIDR",
     .help = "a proxy whose X-Forwarded-For says where its clients are"},
    {"max-connections", FLAG_INTEGER, offsetof(serve_settings, connections), .value_name = "N",
     .help = "the most in all (default: 16384)", .min = 1, .max = 1e6},
    {"max-connections-per-address", FLAG_INTEGER, offsetof(serve_settings, address_connections),
     .value_name = "N",
     .help = "the most from one address (default: 256, but any number from this machine)", .min = 1,
     .max = 1e6},
    {"max-commands", FLAG_NUMBER, offsetof(serve_settings, commands_per_second), .value_name = "N",
     .help = "the most a second from one player or viewer (default: 2400)", .min = 1, .max = 1e9},
    {"max-memory", FLAG_NUMBER, offsetof(serve_settings, memory_megabytes), .value_name = "MB",
     .help = "the most of the device's memory that all worlds may take (default: three quarters)",
     .min = 1, .max = 1e9},
    {"log-format", FLAG_CHOICE, offsetof(serve_settings, log_format),
     .help = "how the log is written to stderr", .initial = "text", .choices = log_words},
};

// What the server's options point to.
typedef struct option_lists {
    webhook_target webhooks[FLAG_MAX_REPEATS];
    web_url origins[FLAG_MAX_REPEATS];
    ip_range proxies[FLAG_MAX_REPEATS];
} option_lists;

static bool read_policy(const serve_settings *settings, option_lists *lists, access_policy *policy,
                        fault *f) {
    *policy = (access_policy){
        .anonymous = (role)settings->anonymous,
        .origins = lists->origins,
        .origin_count = settings->origins.count,
        .tls = settings->tls,
        .proxies = {lists->proxies, settings->proxies.count},
        .max_connections = (size_t)settings->connections,
        .max_address_connections = (size_t)settings->address_connections,
    };
    for (size_t i = 0; i < settings->proxies.count; i++)
        if (!ip_range_parse(settings->proxies.items[i], "--trusted-proxy", &lists->proxies[i], f))
            return false;
    for (size_t i = 0; i < settings->origins.count; i++)
        if (!web_url_parse(settings->origins.items[i], "--origin", &lists->origins[i], f))
            return false;
    if (settings->public_url &&
        !web_url_parse(settings->public_url, "--public-url", &policy->public_url, f))
        return false;
    return tls_check(&policy->tls, f) &&
           authority_parse_listen(settings->listen, &policy->listen, f) &&
           secret_load(settings->data, &policy->secret, f);
}

static bool read_webhooks(const text_list *given, const token_secret *secret,
                          webhook_target *targets, fault *f) {
    for (size_t i = 0; i < given->count; i++) {
        webhook_target *target = &targets[i];
        if (!webhook_target_parse(given->items[i], target, f) ||
            !secret_for_webhook(secret, target->name, &target->key, f))
            return false;
        for (const webhook_target *earlier = targets; earlier < target; earlier++)
            if (strcmp(earlier->name, target->name) == 0)
                return fail(f, STATUS_INVALID_ARGUMENT, "--webhook %s is given twice",
                            target->name);
    }
    return true;
}

// Takes the scene, and the document that it was made from.
static bool add_world(server *s, const char *name, scene *description, json_t *written,
                      world_origin origin, fault *f) {
    uint64_t source = digest_tree(0, written);
    json_decref(written);
    return server_add_world(s, name, description, source, origin, f);
}

static bool add_gallery(server *s, const load_options *loading, world_origin origin, fault *f) {
    for (size_t i = 0; i < gallery_count(); i++) {
        char name[SCENE_NAME_SIZE];
        gallery_name(i, name);
        scene *description = gallery_load(i, loading, f);
        if (!description || !add_world(s, name, description, *loading->written, origin, f))
            return false;
    }
    return true;
}

static bool check_names(const operand_list *scenes, fault *f) {
    json_t *taken = json_object();
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < scenes->count; i++) {
        char name[SCENE_NAME_SIZE];
        is_sound = scene_argument_name(scenes->items[i], name, f);
        if (is_sound && json_object_get(taken, name))
            is_sound =
                fail(f, STATUS_INVALID_ARGUMENT, "two scenes would both be the world \"%s\"", name);
        if (is_sound)
            json_object_set_new(taken, name, json_true());
    }
    json_decref(taken);
    return is_sound;
}

static bool add_scenes(server *s, const operand_list *scenes, const load_options *loading,
                       fault *f) {
    for (size_t i = 0; i < scenes->count; i++) {
        char name[SCENE_NAME_SIZE];
        CHECK(scene_argument_name(scenes->items[i], name, f));
        scene *description = scene_argument_load(scenes->items[i], loading, f);
        if (!description || !add_world(s, name, description, *loading->written, ORIGIN_OPERATOR, f))
            return false;
    }
    return true;
}

static bool add_worlds(server *s, const invocation *given, const device_info *hardware, fault *f) {
    const serve_settings *settings = given->settings;
    json_t *written = NULL;
    load_options loading = {.scene.has_gpu = hardware->is_gpu, .written = &written};
    if (given->operands.count > 0)
        return add_scenes(s, &given->operands, &loading, f);
    bool is_demo = server_policy(s)->is_loopback && !settings->has_anonymous;
    return add_gallery(s, &loading, is_demo ? ORIGIN_DEMO : ORIGIN_GALLERY, f);
}

static bool open_store(const serve_settings *settings, data_store **store, fault *f) {
    char folder[PATH_MAX];
    if (settings->is_ephemeral)
        return true;
    if (!data_folder_path(settings->data, "", folder, f) ||
        !folders_make_parents(folder, S_IRWXU, f))
        return false;
    folder[strlen(folder) - 1] = '\0';
    *store = folder_store_open(folder[0] ? folder : "/", f);
    return *store != NULL;
}

// The server's device, which is another after each time that it is lost.
typedef struct device_slot {
    device_options options;
    device *device;
} device_slot;

static device *reopen_device(void *context, fault *f) {
    device_slot *slot = context;
    device_close(slot->device);
    slot->device = device_open(&slot->options, f);
    return slot->device;
}

static void announce(const server *s, const device_info *hardware) {
    const access_policy *policy = server_policy(s);
    web_url local = web_url_of_listener(&policy->listen, policy->tls.certificate);
    hub_log(server_hub(s), LOG_INFO, "simulating on %s (%s)", hardware->name,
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

static exit_status give_up(const serve_settings *settings, const fault *f) {
    log_write((log_format)settings->log_format, LOG_ERROR, f->message);
    return exit_status_of(f);
}

static exit_status serve(const invocation *given) {
    option_lists lists;
    const serve_settings *settings = given->settings;
    server_options options = {
        .limits.checkpoint_seconds = settings->checkpoint_seconds,
        .limits.history_seconds = settings->history_seconds,
        .log_format = (log_format)settings->log_format,
        .webhooks = lists.webhooks,
        .webhook_count = settings->webhooks.count,
        .limits.commands_per_second = settings->commands_per_second,
        .limits.viewer_bits_per_second = 1e6 * settings->viewer_megabits,
        .limits.total_bits_per_second = 1e6 * settings->total_megabits,
    };
    fault f;
    if (!read_policy(settings, &lists, &options.policy, &f) ||
        !read_webhooks(&settings->webhooks, &options.policy.secret, lists.webhooks, &f) ||
        !check_names(&given->operands, &f))
        return give_up(settings, &f);
    device_slot slot = {.options = given->device};
    slot.options.max_world_bytes = 1e6 * settings->memory_megabytes;
    slot.device = device_open(&slot.options, &f);
    if (!slot.device)
        return give_up(settings, &f);
    device_info hardware = *device_describe(slot.device);
    // While a GPU is away, `auto` would settle for the native kernels.
    slot.options.backend = hardware.backend;
    build_id build = build_id_read();
    options.device = slot.device;
    options.reopen_device = reopen_device;
    options.device_context = &slot;
    options.build = build.text;

    server *s = open_store(settings, &options.store, &f) ? server_create(&options, &f) : NULL;
    bool is_ready = s && add_worlds(s, given, &hardware, &f);
    if (is_ready) {
        announce(s, &hardware);
        server_run(s);
        hub_log(server_hub(s), LOG_INFO, "stopping");
    }
    server_destroy(s);
    folder_store_close(options.store);
    device_close(slot.device);
    return is_ready ? EXIT_DONE : give_up(settings, &f);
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
