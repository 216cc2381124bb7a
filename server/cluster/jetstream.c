#include "server/cluster/jetstream.h"

#include <inttypes.h>
#include <openssl/evp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/cluster/monitor.h"

enum {
    SILENCE_MS = 1000,
    RETRY_PAUSE_MS = 50,
};

jetstream_call jetstream_call_store(const char *subject, const void *bytes, size_t size) {
    jetstream_call r = {.bytes = bytes, .size = size};
    snprintf(r.subject, sizeof r.subject, "%s", subject);
    return r;
}

jetstream_call jetstream_call_store_after(const char *subject, uint64_t expected, const void *bytes,
                                          size_t size) {
    jetstream_call r = jetstream_call_store(subject, bytes, size);
    r.is_conditional = true;
    r.expected = expected;
    return r;
}

jetstream_call jetstream_call_stream(const char *verb, const char *stream, const char *format,
                                     ...) {
    jetstream_call r = {0};
    snprintf(r.subject, sizeof r.subject, "$JS.API.STREAM.%s.%s", verb, stream);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r.query, sizeof r.query, format, arguments);
    va_end(arguments);
    return r;
}

jetstream_call jetstream_call_at(const char *stream, uint64_t sequence) {
    return jetstream_call_stream("MSG.GET", stream, "{\"seq\":%" PRIu64 "}", sequence);
}

jetstream_call jetstream_call_next(const char *stream, uint64_t after) {
    return jetstream_call_stream("MSG.GET", stream, "{\"seq\":%" PRIu64 ",\"next_by_subj\":\">\"}",
                                 after + 1);
}

jetstream_call jetstream_call_last(const char *stream, const char *subject) {
    return jetstream_call_stream("MSG.GET", stream, "{\"last_by_subj\":\"%s\"}", subject);
}

const char *jetstream_call_found_subject(const jetstream_call *r) {
    return json_string_value(json_object_get(json_object_get(r->answer, "message"), "subject"));
}

bool jetstream_call_is_from_leader(const jetstream_call *r) {
    const json_t *group = json_object_get(r->answer, "cluster");
    return r->outcome == OUTCOME_DONE && (!group || json_object_get(group, "leader"));
}

void jetstream_call_clear(jetstream_call *r) {
    json_decref(r->answer);
    byte_buffer_clear(&r->data);
    r->answer = NULL;
    r->outcome = OUTCOME_DOUBT;
    r->error_code = 0;
    r->sequence = 0;
}

// Answers

static void decode_base64(const char *text, size_t length, byte_buffer *bytes) {
    unsigned char *room = byte_buffer_extend(bytes, length / 4 * 3);
    int size = EVP_DecodeBlock(room, (const unsigned char *)text, (int)length);
    size_t padding = size > 0 ? (text[length - 1] == '=') + (text[length - 2] == '=') : 0;
    bytes->length = size > 0 ? (size_t)size - padding : 0;
}

// A message's data is cut out first, since it is most of the text and jansson would be slow at it.
static json_t *parse(const char *text, size_t length, byte_buffer *data) {
    static const char key[] = "\"data\":";
    const char *end = text + length;
    const char *member = memmem(text, length, key, strlen(key));
    const char *open = member ? strchr(member + strlen(key), '"') : NULL;
    const char *close = open ? strchr(open + 1, '"') : NULL;
    if (!close)
        return json_loadb(text, length, 0, NULL);
    decode_base64(open + 1, (size_t)(close - open - 1), data);
    byte_buffer rest = {0};
    byte_buffer_append(&rest, text, (size_t)(open + 1 - text));
    byte_buffer_append(&rest, close, (size_t)(end - close));
    json_t *answer = json_loadb(rest.data, rest.length, 0, NULL);
    byte_buffer_clear(&rest);
    return answer;
}

static void take_answer(jetstream *js, jetstream_call *r, const natsMsg *message) {
    const char *text = natsMsg_GetData(message);
    r->answer = parse(text ? text : "", (size_t)natsMsg_GetDataLength(message), &r->data);
    const json_t *error = json_object_get(r->answer, "error");
    if (r->answer && !error) {
        const json_t *read = json_object_get(r->answer, "message");
        r->sequence = tree_get_count(read ? read : r->answer, "seq");
        r->outcome = OUTCOME_DONE;
        return;
    }
    const char *cause = json_string_value(json_object_get(error, "description"));
    fail(&js->trouble, STATUS_UNAVAILABLE, "%s", cause ? cause : "its answer makes no sense");
    r->error_code = (int)tree_get_count(error, "err_code");
    if (r->error_code == JSNoMessageFoundErr)
        r->outcome = OUTCOME_ABSENT;
    if (r->error_code == JSStreamWrongLastSequenceErr)
        r->outcome = OUTCOME_REFUSED;
}

// Asking

static natsStatus listen_for_answers(jetstream *js) {
    if (!js->inbox)
        CHECK(natsInbox_Create(&js->inbox) == NATS_OK);
    char subject[SUBJECT_SIZE];
    snprintf(subject, sizeof subject, "%s.*", js->inbox);
    return natsConnection_SubscribeSync(&js->answers, js->connection, subject);
}

static natsStatus publish(jetstream *js, const jetstream_call *r) {
    char reply[SUBJECT_SIZE];
    snprintf(reply, sizeof reply, "%s.%" PRIu64, js->inbox, js->asked++);
    natsMsg *message;
    CHECK(natsMsg_Create(&message, r->subject, reply, r->bytes ? r->bytes : r->query,
                         (int)(r->bytes ? r->size : strlen(r->query))) == NATS_OK);
    if (r->is_conditional) {
        char expected[24];
        snprintf(expected, sizeof expected, "%" PRIu64, r->expected);
        natsMsgHeader_Set(message, "Nats-Expected-Last-Subject-Sequence", expected);
    }
    if (r->is_deletion)
        natsMsgHeader_Set(message, "KV-Operation", "DEL");
    natsStatus result = natsConnection_PublishMsg(js->connection, message);
    natsMsg_Destroy(message);
    return result;
}

static bool send_call(jetstream *js, const jetstream_call *r) {
    if (!connection_is_up(js->connection))
        return fail(&js->trouble, STATUS_UNAVAILABLE, "there is no connection to NATS");
    natsStatus result = js->answers ? NATS_OK : listen_for_answers(js);
    if (result == NATS_OK)
        result = publish(js, r);
    return result == NATS_OK ||
           fail(&js->trouble, STATUS_UNAVAILABLE, "%s", natsStatus_GetText(result));
}

static void note_silence(jetstream *js) {
    const char *complaint = NULL;
    bool is_forbidden =
        natsConnection_GetLastError(js->connection, &complaint) == NATS_NOT_PERMITTED;
    fail(&js->trouble, STATUS_UNAVAILABLE, "%s", is_forbidden ? complaint : "it does not answer");
}

void jetstream_ask(jetstream *js, jetstream_call *calls, size_t count) {
    for (size_t i = 0; i < count; i++)
        jetstream_call_clear(&calls[i]);
    js->is_unserved = false;
    uint64_t first = js->asked;
    size_t sent = 0;
    while (sent < count && send_call(js, &calls[sent]))
        sent++;

    for (size_t awaited = sent; awaited > 0;) {
        natsMsg *message;
        natsStatus result = natsSubscription_NextMsg(&message, js->answers, SILENCE_MS);
        if (result == NATS_NO_RESPONDERS) {
            js->is_unserved = true;
            fail(&js->trouble, STATUS_UNAVAILABLE, "no server leads the stream");
            awaited--;
            continue;
        }
        if (result != NATS_OK) {
            note_silence(js);
            return;
        }
        uint64_t index = strtoull(strrchr(natsMsg_GetSubject(message), '.') + 1, NULL, 10) - first;
        if (index < sent && !calls[index].answer) {
            take_answer(js, &calls[index], message);
            awaited--;
        }
        natsMsg_Destroy(message);
    }
}

void jetstream_purge(jetstream *js, const char *stream, const char *filter, uint64_t below) {
    // JetStream takes a sequence of 1, like 0, for no limit.
    if (below <= 1)
        return;
    jetstream_call purge =
        jetstream_call_stream("PURGE", stream, "{\"filter\":\"%s\",\"seq\":%" PRIu64 "}", filter,
                              below == UINT64_MAX ? 0 : below);
    send_call(js, &purge);
}

void jetstream_allow(jetstream *js, double seconds) {
    js->deadline = monitor_now() + seconds;
}

bool jetstream_retry(jetstream *js, fault *f) {
    if (monitor_now() >= js->deadline || (js->is_cancelled && *js->is_cancelled))
        return fail(f, STATUS_UNAVAILABLE, "JetStream is unavailable: %s", js->trouble.message);
    nats_Sleep(RETRY_PAUSE_MS);
    return true;
}

bool jetstream_insist(jetstream *js, jetstream_call *r, fault *f) {
    do {
        jetstream_ask(js, r, 1);
        if (r->outcome != OUTCOME_DOUBT)
            return true;
    } while (jetstream_retry(js, f));
    return false;
}

void jetstream_clear(jetstream *js) {
    natsSubscription_Destroy(js->answers);
    natsInbox_Destroy(js->inbox);
}
