#include "server/net/session.h"

#include <libwebsockets.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/bulletins.h"
#include "server/core/peer.h"
#include "server/core/quota.h"
#include "server/net/follower.h"
#include "server/net/hangups.h"
#include "server/net/response.h"
#include "server/net/system_time.h"

_Static_assert(MESSAGE_HEADROOM >= LWS_PRE, "libwebsockets writes a header before each message");

#define HEARTBEAT ":\n\n" // An empty comment.

enum {
    MESSAGES_PER_TURN = 16,
    HEARTBEAT_SECONDS = 15, // Proxies close a stream that stays silent.
    GOODBYE_SECONDS = 5,    // For a client to read why its session ended.
    CLOSE_REASON_BYTES = 123,
    CLOSE_CODE_BASE = 4000, // Plus an HTTP status.
};

// A control frame's first byte, and the most that it holds.
enum {
    FINAL_PING = 0x89,
    FINAL_PONG = 0x8a,
    CONTROL_PAYLOAD_BYTES = 125,
};

static const double least_rest_seconds = 0.01;

struct session {
    connection *connection;
    caller caller;
    peer *peer; // NULL if it has the next two instead.
    follower follower;
    LIST_ENTRY(session) link;
    char world[SCENE_NAME_SIZE];
    bool is_event_stream;
    bool is_live;       // From the end of the handshake until the goodbye.
    int silent_seconds; // Of an event stream.
    int ending_seconds;

    byte_buffer incoming;
    bool is_discarding; // The rest of a message that was too large.
};

static bool has_outstayed_demo(const session *s) {
    return s->caller.is_demo_visit && !service_is_demo(s->connection->service, s->world);
}

static const fault *find_follower_ending(const session *s) {
    static const fault stopping = {STATUS_UNAVAILABLE, .message = "the server is stopping"};
    static const fault expired = {STATUS_UNAUTHENTICATED, .message = "the token has expired"};
    if (s->caller.expiry_utc > 0 && s->caller.expiry_utc <= system_time_utc())
        return &expired;
    return s->connection->service->is_stopping ? &stopping : NULL;
}

static const fault *find_ending(const session *s) {
    static const fault demo_is_over = {
        .status = STATUS_UNAUTHENTICATED,
        .message = "the demo world was replaced, and now needs a token",
    };
    if (!s->peer)
        return find_follower_ending(s);
    return has_outstayed_demo(s) ? &demo_is_over : peer_ending(s->peer);
}

static void wake(void *context) {
    session *s = context;
    if (!s->is_live)
        return;
    if (s->is_event_stream || find_ending(s))
        connection_wake(s->connection);
    else
        connection_set_ready(s->connection, true);
}

bool session_open(connection *c, const session_options *options, fault *f) {
    const visitor *who = options->visitor;
    session *s = allocate(1, sizeof *s);
    s->connection = c;
    s->caller = who->caller;
    s->is_event_stream = options->is_event_stream;
    snprintf(s->world, sizeof s->world, "%s", options->world);

    peer_options attachment = {
        .caller = &who->caller,
        .guest = who->guest[0] ? who->guest : NULL,
        .format = options->format,
        .is_event_stream = options->is_event_stream,
        .needs_place = options->needs_place,
        .subscription = options->subscription,
        .wake = wake,
        .context = s,
    };
    s->peer = peer_attach(c->service->hub, options->world, &attachment, f);
    if (!s->peer) {
        free(s);
        return false;
    }
    c->session = s;
    return true;
}

void session_follow(connection *c, const caller *who, uint64_t position) {
    session *s = allocate(1, sizeof *s);
    *s = (session){c, *who, .follower = {c->service, *who, position}, .is_event_stream = true};
    LIST_INSERT_HEAD(&c->service->followers, s, link);
    c->session = s;
}

void session_wake_followers(service *routes) {
    if (routes->told_position == bulletins_position(routes->hub) && !routes->is_stopping)
        return;
    routes->told_position = bulletins_position(routes->hub);
    session *s;
    LIST_FOREACH(s, &routes->followers, link) {
        wake(s);
    }
}

void session_destroy(session *s) {
    if (!s)
        return;
    s->is_live = false;
    if (s->is_event_stream)
        hangups_forget(s->connection->hangups, s->connection);
    if (!s->peer)
        LIST_REMOVE(s, link);
    peer_detach(s->peer);
    byte_buffer_clear(&s->incoming);
    free(s);
}

void session_start(session *s) {
    if (s->is_event_stream) {
        // libwebsockets hangs up on a connection that keeps its request's head for minutes.
        lws_http_mark_sse(s->connection->wsi);
        hangups_watch(s->connection->hangups, s->connection);
    }
    s->is_live = true;
    connection_wake(s->connection);
}

// Receiving

static void deliver(session *s, const void *bytes, size_t size) {
    wire_format format = lws_frame_is_binary(s->connection->wsi) ? WIRE_MSGPACK : WIRE_JSON;
    fault f;
    json_t *request = wire_read(format, bytes, size, &f);
    if (request) {
        peer_receive(s->peer, request);
        json_decref(request);
        return;
    }
    json_t *id = wire_read_id(format, bytes, size);
    peer_refuse(s->peer, id, &f);
    json_decref(id);
}

// Even refusing a message takes time, so one who sends too many is not read for a while.
static void charge_time(session *s, double seconds) {
    double wait = quota_spend_time(s->connection->service->hub, &s->caller, seconds);
    if (wait <= 0 || !s->is_live)
        return;
    lws_rx_flow_control(s->connection->wsi, 0);
    lws_set_timer_usecs(s->connection->wsi,
                        (lws_usec_t)(LWS_USEC_PER_SEC * fmax(wait, least_rest_seconds)));
}

// Even a short message may arrive in several pieces.
void session_receive(session *s, const void *bytes, size_t size) {
    if (has_outstayed_demo(s))
        return;
    if (!s->is_discarding && size > COMMAND_MAX_BYTES - s->incoming.length) {
        fault f;
        fail(&f, STATUS_TOO_LARGE, "a message may have at most %d bytes", COMMAND_MAX_BYTES);
        peer_refuse(s->peer, NULL, &f);
        s->is_discarding = true;
        byte_buffer_clear(&s->incoming);
    }
    if (!s->is_discarding)
        byte_buffer_append(&s->incoming, size ? bytes : "", size);
    if (!lws_is_final_fragment(s->connection->wsi))
        return;

    double worked = system_time_worked();
    if (!s->is_discarding)
        deliver(s, s->incoming.data, s->incoming.length);
    charge_time(s, system_time_worked() - worked);
    s->is_discarding = false;
    byte_buffer_clear(&s->incoming);
}

void session_receive_pong(session *s, const void *bytes, size_t size) {
    uint32_t serial;
    if (size != sizeof serial)
        return;
    memcpy(&serial, bytes, size);
    peer_receive_pong(s->peer, serial);
}

// Sending

static bool send_message(session *s, message *m) {
    s->silent_seconds = 0;
    if (s->is_event_stream)
        return connection_write_http(s->connection, m->bytes, m->size);
    // Every viewer shares these bytes. libwebsockets only rewrites the header in front of them, and
    // copies whatever the socket does not take.
    return lws_write(s->connection->wsi, m->bytes, m->size,
                     m->is_text ? LWS_WRITE_TEXT : LWS_WRITE_BINARY) >= 0;
}

// The padding is pongs that nobody asked for, which RFC 6455 has every client ignore.
static bool send_ping(session *s, const ping *asked) {
    byte_buffer frames = {0};
    while (frames.length < asked->padding_bytes) {
        byte_buffer_append(&frames, (uint8_t[]){FINAL_PONG, CONTROL_PAYLOAD_BYTES}, 2);
        byte_buffer_extend(&frames, CONTROL_PAYLOAD_BYTES);
    }
    byte_buffer_append(&frames, (uint8_t[]){FINAL_PING, sizeof asked->serial}, 2);
    byte_buffer_append(&frames, &asked->serial, sizeof asked->serial);
    bool is_sent = connection_write_http(s->connection, frames.data, frames.length);
    byte_buffer_clear(&frames);
    return is_sent;
}

static void end_event_stream(session *s) {
    json_t *error = response_error_body(find_ending(s));
    byte_buffer record = {0};
    byte_buffer_print(&record, "event: close\ndata: ");
    wire_write(WIRE_JSON, error, &record);
    byte_buffer_print(&record, "\n\n");
    connection_write_http(s->connection, record.data, record.length);
    byte_buffer_clear(&record);
    json_decref(error);
}

static void set_close_frame(session *s) {
    const fault *why = find_ending(s);
    int code = why->status == STATUS_UNAVAILABLE ? LWS_CLOSE_STATUS_GOINGAWAY
                                                 : CLOSE_CODE_BASE + status_http(why->status);
    size_t length = text_valid_length(why->message, strnlen(why->message, CLOSE_REASON_BYTES));
    lws_close_reason(s->connection->wsi, (enum lws_close_status)code, (unsigned char *)why->message,
                     length);
}

bool session_end_wait(session *s) {
    lws_rx_flow_control(s->connection->wsi, 1);
    if (s->is_live)
        return true;
    set_close_frame(s);
    return false;
}

static bool say_goodbye(session *s) {
    s->is_live = false;
    if (s->is_event_stream) {
        end_event_stream(s);
        return false;
    }
    // On libuv, libwebsockets closes twice when an I/O callback asks it to, and the second time
    // drops the close frame. From its timer it closes once.
    lws_set_timer_usecs(s->connection->wsi, 1);
    lws_cancel_service(lws_get_context(s->connection->wsi));
    return true;
}

static bool send_heartbeat(session *s) {
    if (s->silent_seconds < HEARTBEAT_SECONDS || lws_partial_buffered(s->connection->wsi))
        return true;
    s->silent_seconds = 0;
    return connection_write_http(s->connection, HEARTBEAT, strlen(HEARTBEAT));
}

static bool send_news(session *s) {
    if (find_ending(s))
        return say_goodbye(s);
    byte_buffer records = {0};
    follower_write_records(&s->follower, &records);
    if (follower_has_news(&s->follower))
        lws_callback_on_writable(s->connection->wsi);
    if (records.length == 0)
        return send_heartbeat(s);
    s->silent_seconds = 0;
    bool is_sent = connection_write_http(s->connection, records.data, records.length);
    byte_buffer_clear(&records);
    return is_sent;
}

// A message is taken only when the socket has room for it, so a slow reader's frames never
// queue up here.
bool session_write(session *s) {
    if (!s->is_live)
        return true;
    if (!s->peer)
        return send_news(s);
    if (has_outstayed_demo(s))
        return say_goodbye(s);
    for (int sent = 0; peer_has_output(s->peer); sent++) {
        if (sent == MESSAGES_PER_TURN || (sent > 0 && lws_send_pipe_choked(s->connection->wsi))) {
            lws_callback_on_writable(s->connection->wsi);
            return true;
        }
        ping asked;
        if (peer_take_ping(s->peer, &asked)) {
            if (!send_ping(s, &asked))
                return false;
            continue;
        }
        message *m = peer_take(s->peer);
        if (!m && peer_ending(s->peer))
            return say_goodbye(s);
        if (!m)
            continue;
        bool is_sent = send_message(s, m);
        message_release(m);
        if (!is_sent)
            return false;
    }
    return send_heartbeat(s);
}

bool session_tend(session *s) {
    if (find_ending(s)) {
        wake(s);
        return ++s->ending_seconds < GOODBYE_SECONDS;
    }
    if (s->is_event_stream && ++s->silent_seconds >= HEARTBEAT_SECONDS)
        wake(s);
    return true;
}
