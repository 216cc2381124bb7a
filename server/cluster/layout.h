// Where things are in NATS: its subjects, streams and keys. See docs/cluster-storage.md.
#pragma once

#include "server/cluster/jetstream.h"

#define SUBJECT_ROOT "sluice.v1."
#define LETTER_SUBJECTS SUBJECT_ROOT "letter."
#define NEWS_SUBJECT SUBJECT_ROOT "news"

#define LOG_STREAM "sluice_logs"
#define LOG_SUBJECTS SUBJECT_ROOT "log."
#define BLOB_STREAM "sluice_blobs"
#define BLOB_SUBJECTS SUBJECT_ROOT "blob."
#define EVENT_STREAM "sluice_events"
#define EVENT_SUBJECTS SUBJECT_ROOT "event."
// Each is followed by the webhook's name.
#define WEBHOOK_STREAMS "sluice_webhook_"
#define WEBHOOK_SUBJECTS SUBJECT_ROOT "webhook."

#define DIRECTORY_STREAM "KV_sluice"
#define DIRECTORY_SUBJECTS "$KV.sluice."
#define NODE_KEYS DIRECTORY_SUBJECTS "node."
#define WORLD_KEYS DIRECTORY_SUBJECTS "world."
#define WEBHOOK_KEYS DIRECTORY_SUBJECTS "webhook."

enum {
    KEPT_EVENTS = 16384,
    KEPT_EVENT_BYTES = 8 << 20,
};

// Returned by value, so that `layout_name(WORLD_KEYS, name).text` can be an argument.
typedef struct nats_name {
    char text[SUBJECT_SIZE];
} nats_name;

nats_name layout_name(const char *prefix, const char *rest);
// What follows the prefix, or NULL if it starts otherwise.
const char *layout_rest(const char *prefix, const char *name);

// Makes the streams that are missing. One that exists keeps its settings.
bool layout_create(jetstream *js, const nats_options *options, fault *f);
