#include "server/cluster/layout.h"

#include <string.h>

#include "server/cluster/monitor.h"

enum {
    REPLICAS = 3,
    WEBHOOK_MULTIPLE = 4, // How much more a webhook's stream keeps than that of all events.
};

// A server that has only just started may not have heard of the others yet.
static const double unserved_seconds = 1;

nats_name layout_name(const char *prefix, const char *rest) {
    nats_name name;
    snprintf(name.text, sizeof name.text, "%s%s", prefix, rest);
    return name;
}

const char *layout_rest(const char *prefix, const char *name) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static int ask_for_error(jetstream *js, request r) {
    jetstream_ask(js, &r, 1);
    int code = r.outcome == OUTCOME_DONE ? 0 : r.error_code ? r.error_code : -1;
    request_clear(&r);
    return code;
}

static request describe(const char *name, const char *subjects, const char *limits, int replicas) {
    return request_stream("CREATE", name,
                          "{\"name\":\"%s\",\"subjects\":[\"%s>\"],\"storage\":\"file\","
                          "\"num_replicas\":%d,%s}",
                          name, subjects, replicas, limits);
}

static bool create(jetstream *js, const char *name, const char *subjects, const char *limits,
                   fault *f) {
    double start_time = monitor_now();
    do {
        int error = ask_for_error(js, request_stream("INFO", name, "{}"));
        if (error == JSStreamNotFoundErr)
            error = ask_for_error(js, describe(name, subjects, limits, REPLICAS));
        if (error == JSStreamReplicasNotSupportedErr)
            error = ask_for_error(js, describe(name, subjects, limits, 1));
        if (!error)
            return true;
        if (error == JSNotEnabledErr || error == JSNotEnabledForAccountErr ||
            (js->is_unserved && monitor_now() > start_time + unserved_seconds))
            return fail(f, STATUS_UNAVAILABLE,
                        "NATS has no JetStream for this account; start nats-server with -js");
    } while (jetstream_retry(js, f));
    return fail(f, STATUS_UNAVAILABLE, "cannot make the stream %s: %s", name, f->message);
}

static bool create_queue(jetstream *js, const char *name, const char *subjects, int multiple,
                         fault *f) {
    char limits[64];
    snprintf(limits, sizeof limits, "\"max_msgs\":%d,\"max_bytes\":%d", multiple * KEPT_EVENTS,
             multiple * KEPT_EVENT_BYTES);
    return create(js, name, subjects, limits, f);
}

bool layout_create(jetstream *js, const nats_options *options, fault *f) {
    static const char lossless[] = "\"discard\":\"new\"";
    static const char bucket[] = "\"discard\":\"new\",\"max_msgs_per_subject\":1,"
                                 "\"allow_rollup_hdrs\":true,\"deny_delete\":true";
    bool is_made = create(js, DIRECTORY_STREAM, DIRECTORY_SUBJECTS, bucket, f) &&
                   create(js, LOG_STREAM, LOG_SUBJECTS, lossless, f) &&
                   create(js, BLOB_STREAM, BLOB_SUBJECTS, lossless, f) &&
                   create_queue(js, EVENT_STREAM, EVENT_SUBJECTS, 1, f);
    for (size_t i = 0; is_made && i < options->webhook_count; i++) {
        const char *name = options->webhooks[i];
        char subjects[SUBJECT_SIZE];
        snprintf(subjects, sizeof subjects, WEBHOOK_SUBJECTS "%s.", name);
        is_made = create_queue(js, layout_name(WEBHOOK_STREAMS, name).text, subjects,
                               WEBHOOK_MULTIPLE, f);
    }
    return is_made;
}
