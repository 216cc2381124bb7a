#include "server/net/session_routes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "protocol/query.h"
#include "protocol/text.h"
#include "server/core/bulletins.h"
#include "server/core/front/front.h"
#include "server/net/follower.h"
#include "server/net/forwarding.h"
#include "server/net/session.h"

#define EVENT_STREAM_TYPE "text/event-stream"

typedef struct events_arguments {
    bool has_after;
    int64_t after;
} events_arguments;

const schema events_query = {
    .help = "Where the events start",
    .rows =
        (const schema_row[]){
            {"after", INTEGER(0, LARGEST_INTEGER), "The `seq` of the last event that you have",
             .absent = "all that are kept, or in a stream only new ones",
             .slot = SLOT(events_arguments, after), .given = SLOT(events_arguments, has_after)},
            {0},
        },
};

const schema all_events_query = {
    .help = "Where the events of all worlds start",
    .rows =
        (const schema_row[]){
            {"after", INTEGER(0, LARGEST_INTEGER),
             "The `position` of the last page, or the `id` of the last record, that you have",
             .absent = "all that are kept, or in a stream only new ones",
             .slot = SLOT(events_arguments, after), .given = SLOT(events_arguments, has_after)},
            {0},
        },
};

// A client that has no place yet is given one, so that it misses nothing if it must reconnect
// before the first event.
static void begin_stream(exchange *x, const char *place) {
    exchange_send(x, &(response){.status = 200,
                                 .content_type = EVENT_STREAM_TYPE,
                                 .headers = "X-Accel-Buffering: no\r\n", // For nginx.
                                 .body = place,
                                 .body_size = strlen(place),
                                 .is_stream = true});
}

static void stream_events(exchange *x, const events_arguments *arguments) {
    json_t *subscription =
        arguments->has_after ? json_pack("{s:I}", "after", (json_int_t)arguments->after) : NULL;
    session_options options = {
        .world = x->match.world,
        .visitor = &x->visitor,
        .is_event_stream = true,
        .needs_place = !arguments->has_after,
        .format = WIRE_JSON,
        .subscription = subscription,
    };
    fault f;
    if (session_open(x->connection, &options, &f))
        begin_stream(x, "");
    else
        exchange_fail(x, &f);
    json_decref(subscription);
}

// A browser that reconnects keeps the query that it began with, so the header is the newer word.
static bool read_last_event_id(const char *text, events_arguments *arguments, fault *f) {
    double seq = 0;
    if (strspn(text, "0123456789") != strlen(text) || !text_to_number(text, &seq) ||
        seq > LARGEST_INTEGER)
        return fail(f, STATUS_INVALID_ARGUMENT, "Last-Event-ID must be an event's `seq`, not %s",
                    text_quote(text).text);
    *arguments = (events_arguments){.has_after = true, .after = (int64_t)seq};
    return true;
}

static bool read_start(const http_request *request, const schema *rows, events_arguments *arguments,
                       fault *f) {
    return request_read_query(request, rows, arguments, f) &&
           (!request->last_event_id || read_last_event_id(request->last_event_id, arguments, f));
}

static bool wants_stream(const http_request *request) {
    return request->accept && strcasestr(request->accept, EVENT_STREAM_TYPE) &&
           strcmp(request->method, "GET") == 0;
}

void get_all_events(exchange *x) {
    events_arguments arguments = {0};
    fault f;
    if (!read_start(&x->request, &all_events_query, &arguments, &f)) {
        exchange_fail(x, &f);
        return;
    }
    if (wants_stream(&x->request)) {
        uint64_t last = bulletins_position(x->service->hub);
        session_follow(x->connection, &x->visitor.caller,
                       arguments.has_after ? (uint64_t)arguments.after : last);
        char place[32] = "";
        if (!arguments.has_after)
            snprintf(place, sizeof place, "id: %" PRIu64 "\n\n", last);
        begin_stream(x, place);
        return;
    }
    byte_buffer page = {0};
    follower_write_page(&(follower){x->service, x->visitor.caller, (uint64_t)arguments.after},
                        &page);
    exchange_send(x, &(response){.status = 200,
                                 .content_type = "application/json",
                                 .tail = page.data,
                                 .tail_size = page.length,
                                 .owned = page.data});
}

void get_events(exchange *x) {
    events_arguments arguments = {0};
    fault f;
    if (!read_start(&x->request, &events_query, &arguments, &f)) {
        exchange_fail(x, &f);
        return;
    }
    if (x->connection && wants_stream(&x->request)) {
        stream_events(x, &arguments);
        return;
    }
    if (hub_is_front(x->service->hub)) {
        forward_route(x);
        return;
    }
    json_t *events = hub_events(x->service->hub, &x->visitor.caller, x->match.world,
                                (uint64_t)arguments.after, &f);
    if (events)
        exchange_send_json(x, (response){.status = 200}, events);
    else
        exchange_fail(x, &f);
}

typedef struct websocket_arguments {
    wire_format format;
} websocket_arguments;

const schema websocket_query = {
    .help = "How a WebSocket is spoken",
    .rows =
        (const schema_row[]){
            {"format", CHOICE(WORDS([WIRE_MSGPACK] = "msgpack", [WIRE_JSON] = "json")),
             "How the server writes all but frames", .slot = SLOT(websocket_arguments, format)},
            {0},
        },
};

// Returns the arguments of a first `subscribe`, which are all those that are not the route's own.
static json_t *read_websocket_query(const json_t *query, websocket_arguments *own, fault *f) {
    const schema rows = {.rows = websocket_query.rows,
                         .base = &command_types[OP_SUBSCRIBE].arguments};
    json_t *subscription = query_read(&rows, query, f);
    if (!subscription)
        return NULL;
    json_t *format = json_pack("{s:O*}", "format", json_object_get(subscription, "format"));
    CHECK(schema_read(&websocket_query, format, NULL, own, f));
    json_decref(format);
    json_object_del(subscription, "format");
    return subscription;
}

// libwebsockets would hang up without a word on a client that asks only for others.
static bool check_subprotocols(const char *asked, fault *f) {
    if (!asked)
        return true;
    for (const char *name = asked; *name; name += strspn(name, ", ")) {
        size_t length = strcspn(name, ", ");
        if (length == strlen(SESSION_SUBPROTOCOL) &&
            strncmp(name, SESSION_SUBPROTOCOL, length) == 0)
            return true;
        name += length;
    }
    return fail(f, STATUS_INVALID_ARGUMENT, "ask for no subprotocol or for \"%s\", not for %s",
                SESSION_SUBPROTOCOL, text_quote(asked).text);
}

void open_websocket(exchange *x) {
    websocket_arguments arguments = {0};
    fault f;
    json_t *subscription = check_subprotocols(x->request.subprotocols, &f)
                               ? read_websocket_query(x->request.query, &arguments, &f)
                               : NULL;
    session_options options = {
        .world = x->match.world,
        .visitor = &x->visitor,
        .format = arguments.format,
        .subscription = subscription,
    };
    if (!subscription || !session_open(x->connection, &options, &f))
        exchange_fail(x, &f);
    json_decref(subscription);
}
