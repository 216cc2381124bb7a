// Calls to JetStream, many at a time. Nothing is kept on the server between them, so the loss of
// one costs a retry and no more.
#pragma once

#include <stdatomic.h>

#include "server/cluster/connection.h"

enum {
    SUBJECT_SIZE = 256
};

typedef enum outcome {
    OUTCOME_DOUBT, // It may have taken effect, or may yet.
    OUTCOME_DONE,
    OUTCOME_ABSENT,  // There is no such message.
    OUTCOME_REFUSED, // The subject's last message is not the one expected.
} outcome;

typedef struct jetstream_call {
    char subject[SUBJECT_SIZE];
    char query[2 * SUBJECT_SIZE]; // The body, unless there are `bytes`.
    const void *bytes;
    size_t size;
    bool is_conditional;
    uint64_t expected; // The sequence of the subject's last message, or 0 for none.
    bool is_deletion;  // Of a key in a bucket.

    outcome outcome;
    int error_code;    // JetStream's own.
    uint64_t sequence; // Of the message that was stored or read.
    json_t *answer;
    byte_buffer data; // Of the message that was read.
} jetstream_call;

jetstream_call jetstream_call_store(const char *subject, const void *bytes, size_t size);
jetstream_call jetstream_call_store_after(const char *subject, uint64_t expected, const void *bytes,
                                          size_t size);
// `$JS.API.STREAM.VERB.STREAM`.
jetstream_call jetstream_call_stream(const char *verb, const char *stream, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
jetstream_call jetstream_call_at(const char *stream, uint64_t sequence);
jetstream_call jetstream_call_next(const char *stream, uint64_t after);
jetstream_call jetstream_call_last(const char *stream, const char *subject);
// The subject of the message that was read, or NULL.
const char *jetstream_call_found_subject(const jetstream_call *r);
// Whether a stream's description is its leader's. Without one, any server answers, and may be
// behind.
bool jetstream_call_is_from_leader(const jetstream_call *r);
// Drops its answer.
void jetstream_call_clear(jetstream_call *r);

// One thread's way to JetStream. Start with its first two members.
typedef struct jetstream {
    natsConnection *connection;
    const atomic_bool *is_cancelled; // May be NULL.
    double deadline;                 // For retries.
    bool is_unserved;                // Nobody was listening for the last calls.
    fault trouble;                   // The cause of the last doubt.
    natsInbox *inbox;
    natsSubscription *answers;
    uint64_t asked;
} jetstream;

void jetstream_clear(jetstream *js);

// Sends them all, and waits for their answers, though for no more than a second of silence.
void jetstream_ask(jetstream *js, jetstream_call *calls, size_t count);
// Drops the messages that match, below that sequence or with UINT64_MAX all. It does not wait.
void jetstream_purge(jetstream *js, const char *stream, const char *filter, uint64_t below);

void jetstream_allow(jetstream *js, double seconds);
// Pauses before another try. Fails with `unavailable` once the time that was allowed is up.
bool jetstream_retry(jetstream *js, fault *f);
// Asks until there is no doubt.
bool jetstream_insist(jetstream *js, jetstream_call *r, fault *f);
