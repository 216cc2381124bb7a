// What core needs of a place that outlives the process: for each world some append-only logs and
// named notes, which change together, and blobs beside them.
//
// Every call blocks. Core calls the first three on LANE_STORE, and those for blobs on LANE_BLOBS.
#pragma once

#include <stdint.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"

enum {
    STORE_NAME_SIZE = 112
};

typedef enum store_log {
    LOG_JOURNAL,
    LOG_EVENTS,
    LOG_KEYS,
    LOG_PROBES,
    LOG_ORIGINS,
    STORE_LOG_COUNT,
} store_log;

typedef struct store_record {
    uint64_t number; // Rises through a log, not always by one.
    uint64_t tick;
    const void *bytes;
    size_t size;
} store_record;

typedef enum store_action {
    STORE_APPEND, // Adds the record to the log.
    STORE_TRIM,   // Drops the log's records up to that number, and with it.
    STORE_NOTE,   // Makes the record's bytes, which are text, the note of that name.
    STORE_ERASE,  // Drops the note of that name, if there is one.
} store_action;

typedef struct store_write {
    struct store_write *next;
    store_action action;
    char world[STORE_NAME_SIZE];
    store_log log;
    char name[STORE_NAME_SIZE];
    store_record record;
} store_write;

// What these are given is only lent. A `record_reader` returns whether to go on.
typedef bool record_reader(void *context, const store_record *record);
typedef void note_reader(void *context, const char *world, const char *name, const char *text);
typedef void blob_lister(void *context, const char *name);

// An implementation's own struct starts with this one.
typedef struct data_store data_store;

struct data_store {
    // Carries out a list of writes in order, all or none, and returns once a power cut could not
    // undo them. After a failure it is called again with the same list, which may have been
    // applied.
    bool (*commit)(data_store *s, const store_write *first, fault *f);
    // Those whose number is above `after`, in order.
    bool (*read_log)(data_store *s, const char *world, store_log log, uint64_t after,
                     record_reader *take, void *context, fault *f);
    // Those of every world, in the order in which they came to be.
    bool (*read_notes)(data_store *s, note_reader *take, void *context, fault *f);

    // Returns once it is durable. A name is used once, and nothing refers to it before.
    bool (*put_blob)(data_store *s, const char *name, const void *bytes, size_t size, fault *f);
    // In a cluster, `unavailable` says that it may be there all the same.
    bool (*get_blob)(data_store *s, const char *name, byte_buffer *bytes, fault *f);
    bool (*list_blobs)(data_store *s, blob_lister *take, void *context, fault *f);
    // One that stays behind is erased at the next start.
    void (*erase_blob)(data_store *s, const char *name);
};
