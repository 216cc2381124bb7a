#include "server/net/server.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/net/member.h"
#include "server/net/system_time.h"
#include "server/net/transport.h"
#include "server/net/workers.h"

enum {
    GOODBYE_MS = 2000, // For clients to hear that the server is stopping.
    LONGEST_SLEEP_MS = 60000,
};

static const double cluster_patience_seconds = 60;
static const double cluster_retry_seconds = 0.02;
static const double longest_neglect_seconds = 0.002;
static const int stop_signals[] = {SIGINT, SIGTERM};

struct server {
    uv_loop_t loop;
    listener listener;
    transport *transport;
    workers *workers;
    member *member; // NULL outside a cluster.
    const char **webhook_names;
    webhooks *webhooks;
    service service;
    log_format log_format;

    uv_prepare_t before_sleep;
    uv_timer_t next_tick;
    uv_timer_t goodbye;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    uv_signal_t hangup;
    bool (*awaited)(const server *s); // What ends the current run of the loop.
    bool is_signalled;
    double deadline; // Of `server_run_for`.
    double advanced_at;
    bool is_creating;
    fault creation;
};

static void log_line(void *context, log_level level, const char *line) {
    log_write(((const server *)context)->log_format, level, line);
}

// The loop

// A timer that only has to make the loop turn.
static void turn(uv_timer_t *timer) {
    (void)timer;
}

// Returns when they next have something to do.
static double advance_hubs(server *s) {
    double due = member_advance(s->member);
    due = fmin(due, hub_advance(s->service.hub));
    s->advanced_at = system_time_monotonic();
    return due;
}

static void keep_time(void *context) {
    server *s = context;
    if (system_time_monotonic() < s->advanced_at + longest_neglect_seconds)
        return;
    workers_finish_tasks(s->workers);
    advance_hubs(s);
}

static void advance(uv_prepare_t *handle) {
    server *s = handle->data;
    double due = fmin(advance_hubs(s), s->deadline);
    due = fmin(due, webhooks_advance(s->webhooks));
    double wait_ms =
        transport_flush(s->transport) ? 0 : ceil((due - system_time_monotonic()) * 1000);
    uv_update_time(&s->loop);
    uv_timer_start(&s->next_tick, turn, (uint64_t)fmax(0, fmin(wait_ms, LONGEST_SLEEP_MS)), 0);
    if (s->awaited(s))
        uv_stop(&s->loop);
}

static void run_until(server *s, bool (*awaited)(const server *s)) {
    s->awaited = awaited;
    uv_run(&s->loop, UV_RUN_DEFAULT);
}

static void note_signal(uv_signal_t *handle, int number) {
    (void)number;
    server *s = handle->data;
    s->is_signalled = true;
}

static void reload_tls(uv_signal_t *handle, int number) {
    (void)number;
    server *s = handle->data;
    fault f;
    if (transport_reload_tls(s->transport, &f))
        hub_log(s->service.hub, LOG_INFO, "read the certificate and its key again");
    else
        hub_log(s->service.hub, LOG_WARNING, "keeping the certificate that is in use: %s",
                f.message);
}

static void start_handles(server *s) {
    CHECK(uv_timer_init(&s->loop, &s->next_tick) == 0);
    CHECK(uv_timer_init(&s->loop, &s->goodbye) == 0);
    CHECK(uv_prepare_init(&s->loop, &s->before_sleep) == 0);
    CHECK(uv_signal_init(&s->loop, &s->hangup) == 0);
    s->hangup.data = s;
    if (s->service.policy.tls.certificate)
        CHECK(uv_signal_start(&s->hangup, reload_tls, SIGHUP) == 0);
    s->before_sleep.data = s;
    CHECK(uv_prepare_start(&s->before_sleep, advance) == 0);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        CHECK(uv_signal_init(&s->loop, &s->signals[i]) == 0);
        s->signals[i].data = s;
        CHECK(uv_signal_start(&s->signals[i], note_signal, stop_signals[i]) == 0);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void close_handles(server *s) {
    uv_close((uv_handle_t *)&s->next_tick, NULL);
    uv_close((uv_handle_t *)&s->goodbye, NULL);
    uv_close((uv_handle_t *)&s->before_sleep, NULL);
    uv_close((uv_handle_t *)&s->hangup, NULL);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&s->signals[i], NULL);
}

// Starting

// Lets every handle finish closing, and frees what they were part of.
static void release(server *s) {
    uv_run(&s->loop, UV_RUN_DEFAULT);
    transport_destroy(s->transport);
    if (s->service.hub)
        hub_destroy(s->service.hub);
    json_decref(s->service.thumbnails);
    free((void *)s->webhook_names);
    CHECK(uv_loop_close(&s->loop) == 0);
    free(s);
}

static bool open_port(server *s, fault *f) {
    access_policy *policy = &s->service.policy;
    if (!listener_open(&s->listener, &s->loop, &policy->listen, f))
        return false;
    policy->listen.port = s->listener.bound.port;
    policy->is_loopback = host_is_loopback(s->listener.bound.host);

    s->transport = transport_create(&s->loop, &s->listener, &s->service, f);
    if (!s->transport)
        listener_close(&s->listener);
    return s->transport != NULL;
}

static void note_creation(void *context, const json_t *body, const fault *f) {
    (void)body;
    server *s = context;
    s->creation = f ? *f : (fault){.status = STATUS_OK};
    s->is_creating = false;
}

static bool has_created(const server *s) {
    return !s->is_creating;
}

static bool has_run(const server *s) {
    return s->is_signalled || system_time_monotonic() >= s->deadline;
}

static void run_for(server *s, double seconds) {
    s->deadline = system_time_monotonic() + seconds;
    run_until(s, has_run);
    s->deadline = INFINITY;
}

// Whoever has heard that it serves may then count on it for a new world.
static bool await_lease(server *s) {
    double deadline = system_time_monotonic() + cluster_patience_seconds;
    while (!member_has_joined(s->member) && !s->is_signalled) {
        if (system_time_monotonic() >= deadline)
            return false;
        run_for(s, cluster_retry_seconds);
    }
    return true;
}

static void create_hub(server *s, const server_options *options) {
    s->webhook_names = allocate(options->webhook_count, sizeof(char *));
    for (size_t i = 0; i < options->webhook_count; i++)
        s->webhook_names[i] = options->webhooks[i].name;
    hub_options own = {
        .device = options->device,
        .reopen_device = options->reopen_device,
        .device_context = options->device_context,
        .store = options->store,
        .build = options->build,
        .executor = s->service.executor,
        .time = system_time_source(),
        .limits = options->limits,
        .webhooks = s->webhook_names,
        .webhook_count = options->webhook_count,
        .log = log_line,
        .log_context = s,
    };
    if (options->cluster)
        s->member = member_create(&s->loop, options->cluster, &own, &s->service);
    else
        s->service.hub = hub_create(&own);
}

server *server_create(const server_options *options, fault *f) {
    server *s = allocate(1, sizeof *s);
    CHECK(uv_loop_init(&s->loop) == 0);
    s->service.policy = options->policy;
    s->log_format = options->log_format;
    s->deadline = INFINITY;
    if (!open_port(s, f)) {
        release(s);
        return NULL;
    }
    s->workers = workers_create(&s->loop);
    s->service.executor = workers_executor(s->workers);
    s->service.keep_time = keep_time;
    s->service.context = s;
    s->service.thumbnails = json_object();
    create_hub(s, options);
    s->webhooks =
        webhooks_create(&s->loop, s->service.hub, options->webhooks, options->webhook_count);
    start_handles(s);

    s->is_creating = true;
    hub_open(s->service.hub, (responder){.respond = note_creation, .context = s});
    run_until(s, has_created);
    if (s->member && !await_lease(s))
        fail(&s->creation, STATUS_UNAVAILABLE, "the node could not take a lease in NATS");
    if (s->creation.status == STATUS_OK)
        return s;
    *f = s->creation;
    server_destroy(s);
    return NULL;
}

const access_policy *server_policy(const server *s) {
    return &s->service.policy;
}

// The world's last owner may only just have died.
static void serve_in_cluster(server *s, const char *name, const scene *description, uint64_t source,
                             world_origin origin) {
    double deadline = system_time_monotonic() + cluster_patience_seconds;
    for (;;) {
        s->is_creating = true;
        member_serve_world(s->member, name, description, source, origin,
                           (responder){.respond = note_creation, .context = s});
        run_until(s, has_created);
        if (s->is_signalled)
            s->creation.status = STATUS_OK;
        if (s->creation.status != STATUS_UNAVAILABLE || system_time_monotonic() >= deadline)
            return;
        run_for(s, cluster_retry_seconds);
    }
}

bool server_add_world(server *s, const char *name, scene *description, uint64_t source,
                      world_origin origin, fault *f) {
    if (s->member) {
        serve_in_cluster(s, name, description, source, origin);
        scene_destroy(description);
    } else {
        s->is_creating = true;
        hub_serve_world(s->service.hub, name, description, source, origin,
                        (responder){.respond = note_creation, .context = s});
        run_until(s, has_created);
    }
    return s->creation.status == STATUS_OK ||
           fail(f, s->creation.status, "%s: %s", name, s->creation.message);
}

bool server_run_for(server *s, double seconds) {
    hub_begin(s->service.hub);
    transport_start(s->transport);
    run_for(s, seconds);
    return !s->is_signalled;
}

void server_run(server *s) {
    server_run_for(s, INFINITY);
}

const hub *server_hub(const server *s) {
    return s->service.hub;
}

// Stopping

static bool has_stopped(const server *s) {
    bool clients_are_done =
        transport_is_empty(s->transport) || !uv_is_active((const uv_handle_t *)&s->goodbye);
    return clients_are_done && hub_is_closed(s->service.hub) && member_is_closed(s->member) &&
           workers_are_idle(s->workers);
}

// A huge world's tick may take minutes, and nothing can interrupt it. Until now a second signal did
// nothing, because wrappers such as `timeout` deliver each one twice.
static void stop_catching_signals(uv_timer_t *goodbye) {
    server *s = goodbye->data;
    if (workers_are_idle(s->workers))
        return;
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_signal_stop(&s->signals[i]);
    hub_log(s->service.hub, LOG_WARNING,
            "waiting for the device and the disk to finish; interrupt again to quit at once");
}

void server_destroy(server *s) {
    if (!s)
        return;
    s->service.is_stopping = true;
    webhooks_close(s->webhooks);
    s->webhooks = NULL;
    listener_close(&s->listener);
    transport_drop_idle(s->transport);
    hub_close(s->service.hub);
    member_close(s->member);
    s->goodbye.data = s;
    uv_timer_start(&s->goodbye, stop_catching_signals, GOODBYE_MS, 0);
    run_until(s, has_stopped);

    close_handles(s);
    member_destroy(s->member);
    workers_close(s->workers);
    transport_close(s->transport);
    release(s);
}
