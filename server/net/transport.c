#include "server/net/transport.h"

#include <errno.h>
#include <fcntl.h>
#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/exchange.h"
#include "server/net/hangups.h"
#include "server/net/session.h"

enum {
    SURPLUS_CONNECTIONS = 16, // Accepted beyond either limit, to be told of it.
    OTHER_DESCRIPTORS = 112,  // For those, and for the loop, the device and files.
    REQUEST_SECONDS = 10,     // For a request's head, and for each piece of its body.
    KEEP_ALIVE_SECONDS = 75,
    MAX_BODY_ENDINGS = 16,
    FLUSHES_PER_TURN = 128, // A large audience must not keep ticks and commands waiting.
};

struct transport {
    service *service;
    listener *listener;
    struct lws_context *context;
    struct lws_vhost *vhost;
    SSL_CTX *tls; // The vhost's, or NULL.
    hangups hangups;
    uv_timer_t each_second;
    LIST_HEAD(, connection) connections;
    ready_queue ready;
    size_t connection_count;
    size_t connection_limit;
};

// Connections

static void admit_more(transport *t) {
    if (t->connection_count < t->connection_limit + SURPLUS_CONNECTIONS)
        listener_resume(t->listener);
    else
        listener_pause(t->listener);
}

// Returns false if its address is too far past its limit even to be told.
static bool find_seat(service *routes, const ip_address *peer, seat *taken) {
    if (!proxy_list_has(&routes->policy.proxies, peer))
        occupancy_take(&routes->addresses, taken, peer);
    return taken->excess <= SURPLUS_CONNECTIONS;
}

static void adopt(void *context, int accepted) {
    transport *t = context;
    ip_address peer;
    seat taken = {0};
    struct lws *wsi = NULL;
    if (remote_of_socket(accepted, &peer) && find_seat(t->service, &peer, &taken))
        wsi = lws_adopt_socket_vhost(t->vhost, accepted); // If it fails, it closes the socket.
    else
        close(accepted);
    if (!wsi) {
        occupancy_leave(&t->service->addresses, &taken);
        return;
    }
    connection *c = allocate(1, sizeof *c);
    *c = (connection){
        .transport = t,
        .ready = &t->ready,
        .hangups = &t->hangups,
        .service = t->service,
        .wsi = wsi,
        .peer = peer,
        .seat = taken,
        .is_surplus = t->connection_count >= t->connection_limit,
    };
    lws_set_opaque_user_data(wsi, c);
    LIST_INSERT_HEAD(&t->connections, c, link);
    t->connection_count++;
    admit_more(t);
}

static void forget(connection *c) {
    transport *t = c->transport;
    lws_set_opaque_user_data(c->wsi, NULL);
    exchange_abandon(c->exchange);
    session_destroy(c->session);
    connection_set_ready(c, false);
    occupancy_leave(&t->service->addresses, &c->seat);
    LIST_REMOVE(c, link);
    free(c);
    t->connection_count--;
    admit_more(t);
}

static void tend_connections(uv_timer_t *timer) {
    transport *t = timer->data;
    connection *c;
    LIST_FOREACH(c, &t->connections, link) {
        if ((c->exchange && !exchange_tend(c->exchange)) ||
            (c->session && !session_tend(c->session)))
            connection_drop(c);
    }
    admit_more(t);
    // This arms libwebsockets' timer for the sockets that were adopted outside its callbacks.
    lws_cancel_service(t->context);
}

// A WRITEABLE callback costs four system calls, as much as the write itself. So it is asked for
// only when the socket is full.
bool transport_flush(transport *t) {
    session_wake_followers(t->service);
    bool has_work = !TAILQ_EMPTY(&t->ready);
    for (int i = 0; i < FLUSHES_PER_TURN && !TAILQ_EMPTY(&t->ready); i++) {
        connection *c = TAILQ_FIRST(&t->ready);
        connection_set_ready(c, false);
        if (lws_send_pipe_choked(c->wsi))
            connection_wake(c);
        else if (!session_write(c->session))
            connection_drop(c);
    }
    return has_work;
}

void transport_drop_idle(transport *t) {
    connection *c;
    LIST_FOREACH(c, &t->connections, link) {
        if (!c->session && (!c->exchange || c->exchange->phase == EXCHANGE_READING))
            connection_drop(c);
    }
}

bool transport_is_empty(const transport *t) {
    return t->connection_count == 0;
}

// Callbacks. Each returns false to close the connection.

static bool confirm_upgrade(connection *c, char *protocol) {
    // For a protocol that it does not know, libwebsockets has answered and freed the name.
    if (c->takes_no_more || lws_hdr_total_length(c->wsi, WSI_TOKEN_UPGRADE) == 0)
        return false;
    if (strcasecmp(protocol, "websocket") == 0)
        return exchange_upgrade(c);
    // Java's client and `curl --http2` offer h2c, which libwebsockets has no option to decline. It
    // reads this name again after the callback, and stays with HTTP/1.1 if it is blank.
    protocol[0] = '\0';
    return true;
}

static bool end_body(connection *c) {
    if (c->exchange)
        exchange_end_body(c->exchange);
    // With another request pipelined behind a body, libwebsockets may report its end for ever.
    return ++c->body_endings < MAX_BODY_ENDINGS;
}

static bool write_next(connection *c) {
    if (c->exchange)
        return exchange_write(c->exchange);
    return !c->session || session_write(c->session);
}

static bool end_wait(connection *c) {
    if (c->session)
        return session_end_wait(c->session);
    connection_wake(c);
    return true;
}

static bool react(connection *c, enum lws_callback_reasons reason, void *in, size_t length) {
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        if (c->takes_no_more)
            return false;
        exchange_begin(c);
        return true;
    case LWS_CALLBACK_HTTP_BODY:
        if (c->exchange)
            exchange_receive(c->exchange, in, length);
        return true;
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return end_body(c);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(c, in);
    case LWS_CALLBACK_ESTABLISHED:
        session_start(c->session);
        return true;
    case LWS_CALLBACK_RECEIVE:
        session_receive(c->session, in, length);
        c->service->keep_time(c->service->context);
        return true;
    case LWS_CALLBACK_RECEIVE_PONG:
        session_receive_pong(c->session, in, length);
        return true;
    case LWS_CALLBACK_HTTP_WRITEABLE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_next(c);
    case LWS_CALLBACK_TIMER:
        return end_wait(c);
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_WSI_DESTROY:
        forget(c);
        return true;
    case LWS_CALLBACK_RAW_ADOPT: // What libwebsockets makes of a CONNECT request.
    case LWS_CALLBACK_RAW_RX:
        return false;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    // The one callback that shows the vhost's OpenSSL context.
    if (reason == LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS) {
        transport *t = lws_context_user(lws_get_context(wsi));
        t->tls = user;
        return 0;
    }
    connection *c = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    return !c || react(c, reason, in, length) ? 0 : -1;
}

// Setting up

static const struct lws_protocols protocols[] = {
    {
        .name = SESSION_SUBPROTOCOL,
        .callback = on_event,
        .rx_buffer_size = 4096,    // Allocated for each client.
        .tx_packet_size = 1 << 26, // Only a cap on each send(), which is 4 KiB by default.
    },
    {0},
};

static const lws_retry_bo_t ping_policy = {
    .secs_since_valid_ping = 20,
    .secs_since_valid_hangup = 60,
};

// The usual soft limit, 1024, is too few viewers. A container's may be a billion, and libwebsockets
// sizes its tables by it. Returns the number of connections that fit.
static size_t fit_descriptor_limit(size_t connections) {
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    rlim_t wanted = (connections ? connections : DEFAULT_CONNECTIONS) + OTHER_DESCRIPTORS;
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    CHECK(setrlimit(RLIMIT_NOFILE, &limit) == 0);
    return limit.rlim_cur > OTHER_DESCRIPTORS ? limit.rlim_cur - OTHER_DESCRIPTORS : 1;
}

// libwebsockets 4.3 looks for its libuv plugin in the current folder, which may be anyone's.
static bool create_context(transport *t, const struct lws_context_creation_info *info, fault *f) {
    int folder = open(".", O_PATH | O_CLOEXEC);
    if (folder < 0)
        return fail(f, STATUS_UNAVAILABLE, "cannot open the current folder: %s", strerror(errno));
    CHECK(chdir("/") == 0);
    t->context = lws_create_context(info);
    CHECK(fchdir(folder) == 0);
    close(folder);
    if (t->context)
        return true;
    return fail(f, STATUS_UNAVAILABLE,
                "libwebsockets did not start, most likely for want of its libuv plugin: install "
                "libwebsockets-evlib-uv");
}

static void add_tls(struct lws_context_creation_info *info, const tls_files *files) {
    info->options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    info->ssl_cert_filepath = files->certificate;
    info->ssl_private_key_filepath = files->key;
    info->ssl_options_set = SSL_OP_NO_TLSv1 | SSL_OP_NO_TLSv1_1 | SSL_OP_NO_RENEGOTIATION;
    // Over HTTP/2, libwebsockets loses a browser's WebSocket at its first message of 17 KB.
    info->alpn = "http/1.1";
}

transport *transport_create(uv_loop_t *loop, listener *source, service *routes, fault *f) {
    transport *t = allocate(1, sizeof *t);
    *t = (transport){
        .service = routes,
        .listener = source,
        .connection_limit = fit_descriptor_limit(routes->policy.max_connections),
    };
    LIST_INIT(&t->connections);
    TAILQ_INIT(&t->ready);

    // Its log would quote requests, and they may hold tokens.
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .foreign_loops = (void *[]){loop},
        .pcontext = &t->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .retry_and_idle_policy = &ping_policy,
        .max_http_header_data = REQUEST_MAX_HEAD_BYTES,
        .pt_serv_buf_size = REQUEST_MAX_HEAD_BYTES,
        .timeout_secs = REQUEST_SECONDS,
        .timeout_secs_ah_idle = REQUEST_SECONDS,
        .keepalive_timeout = KEEP_ALIVE_SECONDS,
        .uid = -1,
        .gid = -1,
        .user = t,
    };
    if (routes->policy.tls.certificate)
        add_tls(&info, &routes->policy.tls);
    if (!create_context(t, &info, f)) {
        free(t);
        return NULL;
    }
    t->vhost = lws_create_vhost(t->context, &info);
    CHECK(t->vhost);

    routes->addresses = occupancy_create(routes->policy.max_address_connections);
    source->take = adopt;
    source->context = t;
    hangups_open(&t->hangups, loop);
    CHECK(uv_timer_init(loop, &t->each_second) == 0);
    t->each_second.data = t;
    return t;
}

void transport_start(transport *t) {
    if (!uv_is_active((uv_handle_t *)&t->each_second))
        uv_timer_start(&t->each_second, tend_connections, 1000, 1000);
    admit_more(t);
}

bool transport_reload_tls(transport *t, fault *f) {
    return tls_reload(t->tls, &t->service->policy.tls, f);
}

void transport_close(transport *t) {
    if (!t)
        return;
    uv_close((uv_handle_t *)&t->each_second, NULL);
    lws_context_destroy(t->context);
    hangups_close(&t->hangups);
}

void transport_destroy(transport *t) {
    if (!t)
        return;
    // On a loop that is not its own, the first call only starts to close its handles.
    if (t->context)
        lws_context_destroy(t->context);
    occupancy_clear(&t->service->addresses);
    free(t);
}
