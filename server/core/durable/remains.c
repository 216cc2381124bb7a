#include "server/core/durable/remains.h"

#include <inttypes.h>

#include "protocol/wire.h"
#include "server/core/checkpoint_file.h"
#include "server/core/durable/dossier.h"
#include "server/core/durable/files.h"
#include "server/core/gate.h"
#include "server/core/memo.h"

typedef struct log_reader {
    remains *remains;
    fault *fault; // Set by a record that is of no use.
} log_reader;

static json_t *parse(const store_record *record) {
    return wire_read(WIRE_JSON, record->bytes ? record->bytes : "", record->size, &(fault){0});
}

static bool refuse(const log_reader *r, const char *what, const store_record *record) {
    return fail(r->fault, STATUS_INTERNAL, "its stored %s %" PRIu64 " is corrupt or out of place",
                what, record->number);
}

static bool take_origin(void *context, const store_record *record) {
    log_reader *r = context;
    r->remains->origin = checkpoint_decode(record->bytes, record->size, r->fault);
    return false;
}

static bool take_command(void *context, const store_record *record) {
    log_reader *r = context;
    journal *j = &r->remains->journal;
    if (record->number != j->last_number + 1)
        return refuse(r, "command", record);
    journal_append_line(j, record->tick, record->bytes ? record->bytes : "", record->size);
    return true;
}

static bool take_event(void *context, const store_record *record) {
    log_reader *r = context;
    json_t *event = parse(record);
    if (tree_get_count(event, "seq") == record->number)
        return json_array_append_new(r->remains->events, event) == 0;
    json_decref(event);
    return refuse(r, "event", record);
}

static bool take_key(void *context, const store_record *record) {
    log_reader *r = context;
    json_t *pair = parse(record);
    const char *key = json_string_value(json_array_get(pair, 0));
    json_t *use = json_array_get(pair, 1);
    bool is_sound = key && use;
    if (is_sound)
        json_decref(memo_put(r->remains->keys, GATE_KEPT_KEYS, key, json_incref(use)));
    r->remains->last_key = record->number;
    json_decref(pair);
    return is_sound || refuse(r, "key", record);
}

static bool read_log(remains *r, store_log log, uint64_t after, record_reader *take, fault *f) {
    *f = (fault){0};
    return r->store->read_log(r->store, r->world_name, log, after, take, &(log_reader){r, f}, f) &&
           f->status == STATUS_OK;
}

bool remains_read_logs(remains *r, fault *f) {
    r->timeline = timeline_read(json_object_get(r->note, "checkpoints"));
    r->journal.last_number = r->timeline.marks[0].last_command;
    r->events = json_array();
    r->keys = json_object();
    if (!read_log(r, LOG_ORIGINS, 0, take_origin, f) ||
        !read_log(r, LOG_JOURNAL, r->journal.last_number, take_command, f) ||
        !read_log(r, LOG_EVENTS, 0, take_event, f) || !read_log(r, LOG_KEYS, 0, take_key, f))
        return false;
    return (r->origin && r->journal.last_number == tree_get_count(r->note, "last_command")) ||
           fail(f, STATUS_INTERNAL, "the store lacks its scene, or some of its commands");
}

static checkpoint *read_mark(const remains *r, const mark *m, fault *f) {
    checkpoint *read = m->file ? files_read(r->store, r->world_name, m->file, f)
                               : checkpoint_create(edition_copy(r->origin->origin));
    if (!read)
        return NULL;
    if (read->tick != m->tick) {
        fail(f, STATUS_INTERNAL, "the checkpoint %s is corrupt: it is of another tick",
             files_name(r->world_name, m->file).text);
        checkpoint_destroy(read);
        return NULL;
    }
    // The first of an epoch was written before these were known.
    read->epoch = tree_get_count(r->note, "epoch");
    read->seq = m->seq;
    return read;
}

void remains_read_checkpoints(remains *r) {
    const json_t *described = json_object_get(r->note, "checkpoints");
    bool has_sound_one = false;
    for (size_t i = r->timeline.count; i-- > 0;) {
        mark *m = &r->timeline.marks[i];
        if (has_sound_one && json_object_get(json_array_get(described, i), "spare"))
            continue;
        m->state = read_mark(r, m, &r->damage[i]);
        has_sound_one |= m->state != NULL;
    }
}

typedef struct history_reading {
    probe_history history;
    uint64_t last_tick;
} history_reading;

static bool take_readings(void *context, const store_record *record) {
    history_reading *r = context;
    return record->number <= r->last_tick && dossier_restore_readings(&r->history, record);
}

probe_history remains_read_history(const remains *r, uint64_t last_tick) {
    history_reading read = {.last_tick = last_tick};
    r->store->read_log(r->store, r->world_name, LOG_PROBES, 0, take_readings, &read, &(fault){0});
    return read.history;
}

void remains_clear(remains *r) {
    checkpoint_destroy(r->origin);
    timeline_clear(&r->timeline);
    journal_clear(&r->journal);
    json_decref(r->events);
    json_decref(r->keys);
}
