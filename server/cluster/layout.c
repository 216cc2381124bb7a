#include "server/cluster/layout.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "server/cluster/monitor.h"

enum {
    REPLICAS = 3,
    WEBHOOK_MULTIPLE = 4, // How much more a webhook's stream keeps than that of all events.
};

// A server that has only just started may not have heard of the others yet.
static const double unserved_seconds = 1;

static const double hesitation_seconds = 1;
static const double glance_seconds = 0.1;
static const double deference_seconds = 3;

// If two members make a stream at the same moment, an older nats-server may leave its
// replicas unable to catch up. So each hesitates for a random time, and one that sees a stream
// appear meanwhile leaves the next to whoever made it.
typedef struct founder {
    jetstream *js;
    double delay_seconds; // From finding a stream missing until making it.
} founder;

static double pick_hesitation(void) {
    uint16_t chance;
    CHECK(getentropy(&chance, sizeof chance) == 0);
    return hesitation_seconds * chance / UINT16_MAX;
}

nats_name layout_name(const char *prefix, const char *rest) {
    nats_name name;
    snprintf(name.text, sizeof name.text, "%s%s", prefix, rest);
    return name;
}

const char *layout_rest(const char *prefix, const char *name) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static int ask_for_error(jetstream *js, jetstream_call r) {
    jetstream_ask(js, &r, 1);
    int code = r.outcome == OUTCOME_DONE ? 0 : r.error_code ? r.error_code : -1;
    jetstream_call_clear(&r);
    return code;
}

static jetstream_call describe(const char *name, const char *subjects, const char *limits,
                               int replicas) {
    return jetstream_call_stream("CREATE", name,
                                 "{\"name\":\"%s\",\"subjects\":[\"%s>\"],\"storage\":\"file\","
                                 "\"num_replicas\":%d,%s}",
                                 name, subjects, replicas, limits);
}

static int inquire(jetstream *js, const char *name) {
    return ask_for_error(js, jetstream_call_stream("INFO", name, "{}"));
}

// Returns JetStream's error about the stream, once it is there or the wait is over.
static int hesitate(founder *who, const char *name) {
    double deadline = monitor_now() + who->delay_seconds;
    int error = JSStreamNotFoundErr;
    for (double left; error == JSStreamNotFoundErr && (left = deadline - monitor_now()) > 0;) {
        nats_Sleep((int64_t)ceil(1000 * fmin(left, glance_seconds)));
        error = inquire(who->js, name);
    }
    who->delay_seconds = error == JSStreamNotFoundErr ? 0 : deference_seconds + pick_hesitation();
    return error;
}

static bool create(founder *who, const char *name, const char *subjects, const char *limits,
                   fault *f) {
    jetstream *js = who->js;
    double start_time = monitor_now();
    do {
        int error = inquire(js, name);
        if (error == JSStreamNotFoundErr)
            error = hesitate(who, name);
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

static bool create_queue(founder *who, const char *name, const char *subjects, int multiple,
                         fault *f) {
    char limits[64];
    snprintf(limits, sizeof limits, "\"max_msgs\":%d,\"max_bytes\":%d", multiple * KEPT_EVENTS,
             multiple * KEPT_EVENT_BYTES);
    return create(who, name, subjects, limits, f);
}

bool layout_create(jetstream *js, const nats_options *options, fault *f) {
    static const char lossless[] = "\"discard\":\"new\"";
    static const char bucket[] = "\"discard\":\"new\",\"max_msgs_per_subject\":1,"
                                 "\"allow_rollup_hdrs\":true,\"deny_delete\":true";
    founder who = {js, connection_is_to_several(js->connection) ? pick_hesitation() : 0};
    bool is_made = create(&who, DIRECTORY_STREAM, DIRECTORY_SUBJECTS, bucket, f) &&
                   create(&who, LOG_STREAM, LOG_SUBJECTS, lossless, f) &&
                   create(&who, BLOB_STREAM, BLOB_SUBJECTS, lossless, f) &&
                   create_queue(&who, EVENT_STREAM, EVENT_SUBJECTS, 1, f);
    for (size_t i = 0; is_made && i < options->webhook_count; i++) {
        const char *name = options->webhooks[i];
        char subjects[SUBJECT_SIZE];
        snprintf(subjects, sizeof subjects, WEBHOOK_SUBJECTS "%s.", name);
        is_made = create_queue(&who, layout_name(WEBHOOK_STREAMS, name).text, subjects,
                               WEBHOOK_MULTIPLE, f);
    }
    return is_made;
}
