#include "server/net/exchange.h"

#include <libwebsockets.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/core/front/front.h"
#include "server/core/quota.h"
#include "server/net/backstage.h"
#include "server/net/forwarding.h"
#include "server/net/session.h"
#include "server/net/system_time.h"

enum {
    STALL_SECONDS = 20, // For a client to take the next piece of a response.
    LINGER_SECONDS = 2,
};

static void destroy(exchange *x) {
    request_clear(&x->request);
    byte_buffer_clear(&x->body);
    response_writer_clear(&x->writer);
    free(x);
}

void exchange_abandon(exchange *x) {
    if (!x)
        return;
    x->connection->exchange = NULL;
    x->connection = NULL;
    if (x->phase != EXCHANGE_WORKING)
        destroy(x);
}

// Answering

static void count_refusal(refusal_counts *counts, int http_status) {
    for (int i = STATUS_OK + 1; i < STATUS_COUNT; i++)
        counts->by_status[i] += status_http((status)i) == http_status;
}

void exchange_send(exchange *x, const response *r) {
    CHECK(x->phase != EXCHANGE_WRITING);
    count_refusal(&x->service->refusals, r->status);
    connection *c = x->connection;
    if (!c) {
        if (x->question)
            backstage_respond(x->question, r);
        else
            free(r->owned);
        destroy(x);
        return;
    }
    c->takes_no_more = x->request.has_unknown_length || x->unread_bytes > 0 || x->is_upgrade ||
                       r->is_stream || c->is_surplus || c->seat.excess > 0 ||
                       x->service->is_stopping;
    x->phase = EXCHANGE_WRITING;
    response_encode(r, &x->request, c, &x->writer);
    connection_wake(c);
}

void exchange_send_json(exchange *x, response r, json_t *document) {
    byte_buffer text = {0};
    wire_write(WIRE_JSON, document, &text);
    byte_buffer_append(&text, "\n", 1);
    json_decref(document);

    r.content_type = "application/json";
    r.body = text.data;
    r.body_size = text.length;
    exchange_send(x, &r);
    byte_buffer_clear(&text);
}

void exchange_fail(exchange *x, const fault *f) {
    char allow[sizeof x->match.allowed + sizeof "Allow: \r\n"] = "";
    if (f->status == STATUS_METHOD_NOT_ALLOWED)
        snprintf(allow, sizeof allow, "Allow: %s\r\n", x->match.allowed);
    exchange_send_json(x, (response){.status = status_http(f->status), .headers = allow},
                       response_error_body(f));
}

static void respond(void *context, const json_t *body, const fault *f) {
    response r = {.status = status_http(f ? f->status : STATUS_OK)};
    exchange_send_json(context, r, json_incref((json_t *)body));
}

responder exchange_responder(exchange *x) {
    return (responder){.respond = respond, .context = x};
}

// Reading

static bool check_fit(const exchange *x, fault *f) {
    const route *chosen = x->match.route;
    if (x->is_upgrade != chosen->is_websocket)
        return fail(f, STATUS_INVALID_ARGUMENT, "%s is %s WebSocket",
                    text_quote(x->request.path).text, chosen->is_websocket ? "a" : "not a");
    if (x->request.content_length <= chosen->max_body_bytes)
        return true;
    if (chosen->max_body_bytes == 0)
        return fail(f, STATUS_INVALID_ARGUMENT, "this route takes no body");
    return fail(f, STATUS_TOO_LARGE, "the body has %zu bytes, and the limit is %zu",
                x->request.content_length, chosen->max_body_bytes);
}

static bool seat_client(exchange *x, fault *f) {
    connection *c = x->connection;
    const proxy_list *proxies = &x->service->policy.proxies;
    x->client = remote_behind(proxies, c->peer, x->request.forwarded_for);
    if (proxy_list_has(proxies, &x->client))
        occupancy_leave(&x->service->addresses, &c->seat);
    else
        occupancy_take(&x->service->addresses, &c->seat, &x->client);
    return occupancy_check(&x->service->addresses, &c->seat, f);
}

// Everything that the head alone can decide, so that no body is kept for a request that must fail.
static bool accept_head(exchange *x, fault *f) {
    if (!request_read(x->connection->wsi, &x->request, f))
        return false;
    if (x->service->is_stopping)
        return fail(f, STATUS_UNAVAILABLE, "the server is stopping");
    if (x->connection->is_surplus)
        return fail(f, STATUS_UNAVAILABLE, "the server has no room for another connection");
    return seat_client(x, f) && route_find(x->request.method, x->request.path, &x->match, f) &&
           route_admit(x, f) && check_fit(x, f);
}

static exchange *start(connection *c, bool is_upgrade) {
    exchange_abandon(c->exchange);
    exchange *x = allocate(1, sizeof *x);
    *x = (exchange){.service = c->service, .connection = c, .is_upgrade = is_upgrade};
    c->exchange = x;
    c->body_endings = 0;

    fault f;
    bool is_accepted = accept_head(x, &f);
    x->unread_bytes = x->request.content_length;
    if (!is_accepted)
        exchange_fail(x, &f);
    return c->exchange;
}

static void run_route(exchange *x) {
    x->phase = EXCHANGE_WORKING;
    lws_set_timeout(x->connection->wsi, NO_PENDING_TIMEOUT, 0);
    double worked = system_time_worked();
    bool is_for_node = x->match.route->site == SITE_NODE && hub_is_front(x->service->hub);
    (is_for_node ? forward_route : x->match.route->handle)(x);
    if (x->match.route->access != ACCESS_PUBLIC)
        quota_spend_time(x->service->hub, &x->visitor.caller, system_time_worked() - worked);
    byte_buffer_clear(&x->body);
    if (x->phase == EXCHANGE_WORKING && !x->is_upgrade)
        connection_park(x->connection);
}

void exchange_begin(connection *c) {
    static const char go_on[] = "HTTP/1.1 100 Continue\r\n\r\n";
    exchange *x = start(c, false);
    if (x->phase != EXCHANGE_READING)
        return;
    if (x->unread_bytes == 0)
        run_route(x);
    else if (x->request.expects_continue)
        connection_write_http(c, go_on, strlen(go_on));
}

bool exchange_upgrade(connection *c) {
    exchange *x = start(c, true);
    if (x->phase == EXCHANGE_READING)
        run_route(x);
    // No WRITEABLE callback comes during a handshake. A refusal is one short piece.
    if (!c->session)
        response_write(&x->writer, c);
    c->exchange = NULL;
    destroy(x);
    return c->session != NULL;
}

void exchange_receive(exchange *x, const void *bytes, size_t size) {
    if (size == 0 || size > x->unread_bytes)
        return;
    x->unread_bytes -= size;
    if (x->phase == EXCHANGE_READING)
        byte_buffer_append(&x->body, bytes, size);
}

void exchange_end_body(exchange *x) {
    if (x->phase == EXCHANGE_READING)
        run_route(x);
}

// Writing

static bool complete(exchange *x) {
    connection *c = x->connection;
    bool client_is_sending = x->unread_bytes > 0 || x->request.is_chunked;
    exchange_abandon(x);
    if (c->session) {
        session_start(c->session);
        return true;
    }
    if (!c->takes_no_more)
        return lws_http_transaction_completed(c->wsi) == 0;

    // Closing on unread input resets the connection, and the client might never see the refusal.
    // So libwebsockets discards the body, and the client gets a moment to hang up first.
    if (!client_is_sending || lws_http_transaction_completed(c->wsi) != 0)
        return false;
    lws_set_timeout(c->wsi, PENDING_TIMEOUT_USER_OK, LINGER_SECONDS);
    return true;
}

bool exchange_write(exchange *x) {
    connection *c = x->connection;
    if (x->phase != EXCHANGE_WRITING)
        return true;
    x->idle_seconds = 0;
    double wait_seconds = response_wait_seconds(&x->writer, c);
    if (wait_seconds > 0) {
        // A second at most, so that it is never taken for idle.
        lws_set_timer_usecs(c->wsi, (lws_usec_t)ceil(fmin(wait_seconds, 1) * LWS_USEC_PER_SEC));
        connection_park(c);
        return true;
    }
    if (!response_is_written(&x->writer) && !response_write(&x->writer, c))
        return false;
    if (response_is_written(&x->writer) && !lws_partial_buffered(c->wsi))
        return complete(x);
    lws_callback_on_writable(c->wsi);
    return true;
}

bool exchange_tend(exchange *x) {
    if (x->phase != EXCHANGE_WRITING)
        return true;
    // A connection that is being written to cannot be parked, so unread input must not last.
    x->idle_seconds++;
    return x->idle_seconds < STALL_SECONDS &&
           (x->idle_seconds < LINGER_SECONDS || !connection_has_input(x->connection));
}
