// `sluice serve`: serves one world for each scene, or the built-in gallery.

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "protocol/text.h"
#include "server/cli/build_id.h"
#include "server/cli/data_folder.h"
#include "server/cli/folders.h"
#include "server/cli/port.h"
#include "server/cli/scene_argument.h"
#include "server/cli/secret.h"
#include "server/core/digest.h"
#include "server/net/gallery.h"
#include "server/store/folder_store.h"

typedef struct serve_settings {
    port_settings port;
    bool is_empty;
    bool is_ephemeral;
    double checkpoint_seconds;
    double history_seconds;
    text_list webhooks;
    double memory_megabytes;
    int64_t worlds;
    double checkpoint_megabits;
} serve_settings;

static const flag serve_flags[] = {
    {"empty", FLAG_SWITCH, offsetof(serve_settings, is_empty), .help = "do not start the gallery"},
    {"ephemeral", FLAG_SWITCH, offsetof(serve_settings, is_ephemeral),
     .help = "keep worlds in memory only, so that a restart begins them anew"},
    {"checkpoint-every", FLAG_NUMBER, offsetof(serve_settings, checkpoint_seconds),
     .value_name = "SECONDS", .help = "the most of a world's time between its checkpoints",
     .initial = "300", .min = 0.01, .max = 1e6},
    {"history", FLAG_NUMBER, offsetof(serve_settings, history_seconds), .value_name = "SECONDS",
     .help = "how much of a world's time can be rewound and replayed", .initial = "600",
     .min = 0.01, .max = 1e9},
    {"webhook", FLAG_TEXTS, offsetof(serve_settings, webhooks), .value_name = "NAME=URL",
     .help = "where to post the events of triggers that name it; `sluice webhook NAME` prints its "
             "secret"},
    {"max-memory", FLAG_NUMBER, offsetof(serve_settings, memory_megabytes), .value_name = "MB",
     .help = "the most of the device's memory that all worlds may take (default: three quarters)",
     .min = 1, .max = 1e9},
    {"max-worlds", FLAG_INTEGER, offsetof(serve_settings, worlds), .value_name = "N",
     .help = "the most that this server simulates", .initial = "256", .min = 1, .max = 65536},
    {"max-checkpoint-bitrate", FLAG_NUMBER, offsetof(serve_settings, checkpoint_megabits),
     .value_name = "MBIT/S",
     .help = "in a cluster, the most for the extra checkpoints that make a failover quick",
     .initial = "200", .min = 0.1, .max = 1e6},
};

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
    if (given->operands.count > 0 || settings->is_empty)
        return add_scenes(s, &given->operands, &loading, f);
    bool is_demo = server_policy(s)->is_loopback && !settings->port.has_anonymous;
    return add_gallery(s, &loading, is_demo ? ORIGIN_DEMO : ORIGIN_GALLERY, f);
}

static bool open_store(const serve_settings *settings, port *p, fault *f) {
    char folder[PATH_MAX];
    if (settings->port.nats.urls)
        return port_join_cluster(&settings->port, p, f);
    if (settings->is_ephemeral)
        return true;
    if (!data_folder_path(settings->port.data, "", folder, f) ||
        !folders_make_parents(folder, S_IRWXU, f))
        return false;
    folder[strlen(folder) - 1] = '\0';
    p->options.store = folder_store_open(folder[0] ? folder : "/", f);
    return p->options.store != NULL;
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

static bool read_settings(const invocation *given, webhook_target *targets, port *p, fault *f) {
    const serve_settings *settings = given->settings;
    if (settings->is_ephemeral && settings->port.nats.urls)
        return fail(
            f, STATUS_INVALID_ARGUMENT,
            "a cluster keeps its worlds in JetStream, so --ephemeral cannot go with --nats");
    if (!port_read(&settings->port, p, f))
        return false;
    p->options.limits.checkpoint_seconds = settings->checkpoint_seconds;
    p->options.limits.history_seconds = settings->history_seconds;
    p->options.limits.worlds = (size_t)settings->worlds;
    p->options.limits.checkpoint_bits_per_second = 1e6 * settings->checkpoint_megabits;
    p->options.webhooks = targets;
    p->options.webhook_count = settings->webhooks.count;
    return read_webhooks(&settings->webhooks, &p->options.policy.secret, targets, f) &&
           check_names(&given->operands, f);
}

static exit_status serve(const invocation *given) {
    const serve_settings *settings = given->settings;
    webhook_target targets[FLAG_MAX_REPEATS];
    port p;
    fault f;
    if (!read_settings(given, targets, &p, &f))
        return port_give_up(&settings->port, &f);
    device_slot slot = {.options = given->device};
    slot.options.max_world_bytes = 1e6 * settings->memory_megabytes;
    slot.device = device_open(&slot.options, &f);
    if (!slot.device)
        return port_give_up(&settings->port, &f);
    device_info hardware = *device_describe(slot.device);
    // While a GPU is away, `auto` would settle for the native kernels.
    slot.options.backend = hardware.backend;
    build_id build = build_id_read();
    p.options.device = slot.device;
    p.options.reopen_device = reopen_device;
    p.options.device_context = &slot;
    p.options.build = build.text;

    server *s = open_store(settings, &p, &f) ? server_create(&p.options, &f) : NULL;
    bool is_ready = s && add_worlds(s, given, &hardware, &f);
    if (is_ready) {
        hub_log(server_hub(s), LOG_INFO, "simulating on %s (%s)", hardware.name,
                backend_name(hardware.backend));
        port_serve(s);
    }
    server_destroy(s);
    folder_store_close(p.options.store);
    nats_cluster_close(p.options.cluster);
    device_close(slot.device);
    return is_ready ? EXIT_DONE : port_give_up(&settings->port, &f);
}

const subcommand serve_subcommand = {
    .name = "serve",
    .summary = "Serve one world for each scene, or the built-in gallery",
    .details =
        "A SCENE is a YAML or JSON file, or the name of a built-in. Its world is named after\n"
        "the file's stem. SIGINT or SIGTERM stops the server.",
    .operands = "[SCENE...]",
    .max_operands = SIZE_MAX,
    .shared_flags = &port_flag_group,
    .flags = serve_flags,
    .flag_count = COUNT_OF(serve_flags),
    .settings_size = sizeof(serve_settings),
    .simulates = true,
    .run = serve,
};
