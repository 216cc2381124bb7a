#include "server/net/metrics_route.h"

#include <uv.h>

#include "server/export/prometheus.h"
#include "server/net/downloads.h"

typedef struct metrics_download {
    download download;
    json_t *worlds;
    json_t *server;
} metrics_download;

static double seconds_of(uv_timeval_t time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

// Its front has counted the refusals.
static void add_node(const hub *node, json_t *measures) {
    json_t *own = hub_measure(node);
    json_object_del(own, "refusals");
    if (json_is_false(json_object_get(measures, "healthy")))
        json_object_del(own, "healthy");
    json_object_update_new(measures, own);
}

static json_t *measure_server(const service *s) {
    json_t *measures = hub_measure(s->hub);
    if (s->node)
        add_node(s->node, measures);
    json_object_set_new(json_object_get(measures, "refusals"), "http",
                        refusals_describe(&s->refusals));
    json_object_set_new(measures, "http_sent_bytes", json_integer((json_int_t)s->sent_bytes));
    uv_rusage_t usage;
    if (uv_getrusage(&usage) == 0)
        json_object_set_new(measures, "cpu_seconds",
                            json_real(seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)));
    size_t resident_bytes;
    if (uv_resident_set_memory(&resident_bytes) == 0)
        json_object_set_new(measures, "resident_bytes", json_integer((json_int_t)resident_bytes));
    return measures;
}

static void read_metrics(download *d) {
    metrics_download *job = (metrics_download *)d;
    const service *s = d->exchange->service;
    const caller *who = &d->exchange->visitor.caller;
    bool sees_only_demo = who->role == ROLE_NONE;
    job->worlds = hub_measure_worlds(s->hub, sees_only_demo ? NULL : who);
    json_t *of_node = s->node ? hub_measure_worlds(s->node, sees_only_demo ? NULL : who) : NULL;
    json_array_extend(job->worlds, of_node);
    json_decref(of_node);
    if (sees_only_demo)
        service_keep_demos(s, job->worlds, "world");
    job->server = who->world[0] ? NULL : measure_server(s);
    download_encode(d);
}

static bool write_metrics(download *d, FILE *out, fault *f) {
    (void)f;
    metrics_download *job = (metrics_download *)d;
    prometheus_write(job->worlds, job->server, out);
    json_decref(job->server);
    json_decref(job->worlds);
    return true;
}

void get_metrics(exchange *x) {
    metrics_download *job = allocate(1, sizeof *job);
    job->download = (download){
        .exchange = x,
        .read = read_metrics,
        .write = write_metrics,
        .content_type = MEDIA_PROMETHEUS,
    };
    download_submit(&job->download);
}
