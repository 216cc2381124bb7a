#include "server/cluster/blobs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW = 8 // How many pieces are under way at once.
};

// Core takes a checkpoint that it cannot read for a lost one, so a read outlasts an election.
static const double reading_seconds = 15;

typedef struct blob {
    const char *name;
    uint64_t claim;
    size_t pieces;
} blob;

static blob find_in(const json_t *blobs, const char *name) {
    const json_t *pair = json_object_get(blobs, name);
    return (blob){name, (uint64_t)json_integer_value(json_array_get(pair, 0)),
                  (size_t)json_integer_value(json_array_get(pair, 1))};
}

static void set_in(json_t *blobs, blob b) {
    json_object_set_new(blobs, b.name,
                        json_pack("[I, I]", (json_int_t)b.claim, (json_int_t)b.pieces));
}

static nats_name name_piece(blob b, size_t index) {
    nats_name subject;
    snprintf(subject.text, sizeof subject.text, BLOB_SUBJECTS "%.112s.%" PRIu64 ".%zu", b.name,
             b.claim, index);
    return subject;
}

static void purge(jetstream *js, blob b) {
    char filter[SUBJECT_SIZE];
    snprintf(filter, sizeof filter, BLOB_SUBJECTS "%.112s.%" PRIu64 ".*", b.name, b.claim);
    jetstream_purge(js, BLOB_STREAM, filter, UINT64_MAX);
}

// Enters the tenure's monitor, and returns the holding of the blob's world or NULL.
static holding *enter_holding(nats_tenure *t, const char *name) {
    char world[STORE_NAME_SIZE];
    snprintf(world, sizeof world, "%.*s", (int)strcspn(name, "."), name);
    monitor_enter(&t->monitor);
    return tenure_find(t, world);
}

// Those that were in doubt are asked again, with those after them.
static bool ask_all(jetstream *js, jetstream_call *window, size_t count, fault *f) {
    do {
        jetstream_ask(js, window, count);
        for (; count > 0 && window->outcome != OUTCOME_DOUBT; count--)
            window++;
    } while (count > 0 && jetstream_retry(js, f));
    return count == 0;
}

static bool write_pieces(jetstream *js, blob b, const char *bytes, size_t size, size_t piece_size,
                         fault *f) {
    bool is_written = true;
    for (size_t next = 0; is_written && next < b.pieces;) {
        jetstream_call window[WINDOW];
        size_t count = 0;
        for (; count < WINDOW && next < b.pieces; next++) {
            size_t left = size - next * piece_size;
            window[count++] =
                jetstream_call_store(name_piece(b, next).text, bytes + next * piece_size,
                                     left < piece_size ? left : piece_size);
        }
        jetstream_allow(js, PATIENCE_SECONDS);
        is_written = ask_all(js, window, count, f);
        for (size_t i = 0; i < count; i++)
            jetstream_call_clear(&window[i]);
    }
    return is_written;
}

bool blobs_put(data_store *s, const char *name, const void *bytes, size_t size, fault *f) {
    nats_tenure *t = tenure_of_store(s);
    if (!lease_check(&t->lease, f))
        return false;
    size_t piece_size = connection_piece_size(t->for_blobs.connection);
    holding *h = enter_holding(t, name);
    blob b = {name, h ? h->chain.claim : 0, size / piece_size + 1};
    if (h)
        set_in(h->blobs, b);
    monitor_leave(&t->monitor);
    // Its world was deleted while it waited, so nothing will refer to it.
    if (b.claim == 0 || write_pieces(&t->for_blobs, b, size ? bytes : "", size, piece_size, f))
        return true;
    blobs_erase(s, name);
    return false;
}

static bool read_pieces(jetstream *js, blob b, byte_buffer *bytes, fault *f) {
    bool is_read = b.pieces > 0 || fail(f, STATUS_NOT_FOUND, "JetStream has no %s", b.name);
    for (size_t next = 0; is_read && next < b.pieces;) {
        jetstream_call window[WINDOW];
        size_t count = 0;
        while (count < WINDOW && next < b.pieces)
            window[count++] = jetstream_call_last(BLOB_STREAM, name_piece(b, next++).text);
        jetstream_allow(js, reading_seconds);
        is_read = ask_all(js, window, count, f);
        for (size_t i = 0; i < count; i++) {
            if (is_read && window[i].outcome != OUTCOME_DONE)
                is_read = fail(f, STATUS_NOT_FOUND, "JetStream lacks a piece of %s", b.name);
            byte_buffer_append(bytes, window[i].data.data, window[i].data.length);
            jetstream_call_clear(&window[i]);
        }
    }
    return is_read;
}

bool blobs_get(data_store *s, const char *name, byte_buffer *bytes, fault *f) {
    nats_tenure *t = tenure_of_store(s);
    if (!lease_check(&t->lease, f))
        return false;
    const holding *h = enter_holding(t, name);
    blob b = find_in(h ? h->blobs : NULL, name);
    monitor_leave(&t->monitor);
    return read_pieces(&t->for_blobs, b, bytes, f);
}

void blobs_erase(data_store *s, const char *name) {
    nats_tenure *t = tenure_of_store(s);
    holding *h = enter_holding(t, name);
    json_t *blobs = h ? h->blobs : NULL;
    blob b = find_in(blobs, name);
    json_object_del(blobs, name);
    monitor_leave(&t->monitor);
    if (b.pieces > 0 && !t->lease.is_over)
        purge(&t->for_blobs, b);
}

void blobs_erase_all(jetstream *js, holding *h) {
    const char *name;
    json_t *pair;
    json_object_foreach(h->blobs, name, pair) {
        purge(js, find_in(h->blobs, name));
    }
    json_object_clear(h->blobs);
}

// Cuts the last part off, and returns it as a number.
static uint64_t cut_number(char *text) {
    char *dot = strrchr(text, '.');
    if (!dot)
        return 0;
    *dot = '\0';
    return strtoull(dot + 1, NULL, 10);
}

// Where two claims wrote the same name, the earlier did so too late for anything to refer to it.
static void take_piece(jetstream *js, holding *h, const char *subject) {
    nats_name name = layout_name(layout_rest(BLOB_SUBJECTS, subject), "");
    size_t index = cut_number(name.text);
    blob found = {name.text, cut_number(name.text), index + 1};
    blob known = find_in(h->blobs, name.text);
    if (found.claim > h->chain.claim)
        return;
    if (known.pieces > 0 && known.claim != found.claim)
        purge(js, known.claim < found.claim ? known : found);
    if (found.claim > known.claim || (found.claim == known.claim && found.pieces > known.pieces))
        set_in(h->blobs, found);
}

bool blobs_list(jetstream *js, holding *h, fault *f) {
    jetstream_call r = jetstream_call_stream(
        "INFO", BLOB_STREAM, "{\"subjects_filter\":\"" BLOB_SUBJECTS "%s.>\"}", h->name);
    fail(&js->trouble, STATUS_UNAVAILABLE, "no server leads the stream");
    do
        jetstream_ask(js, &r, 1);
    while (!jetstream_call_is_from_leader(&r) && jetstream_retry(js, f));

    bool is_listed = jetstream_call_is_from_leader(&r);
    h->blobs = json_object();
    const json_t *state = is_listed ? json_object_get(r.answer, "state") : NULL;
    json_t *subjects = json_object_get(state, "subjects");
    const char *subject;
    json_t *count;
    json_object_foreach(subjects, subject, count) {
        take_piece(js, h, subject);
    }
    jetstream_call_clear(&r);
    return is_listed;
}
