#include "server/net/connection.h"

#include <libwebsockets.h>
#include <poll.h>

bool connection_write_http(connection *c, const void *bytes, size_t size) {
    // HTTP/1.1 has no framing, so these bytes need no headroom and are only read.
    return lws_write(c->wsi, (unsigned char *)bytes, size, LWS_WRITE_HTTP) >= 0;
}

void connection_park(connection *c) {
    c->is_parked = true;
    lws_rx_flow_control(c->wsi, 0);
}

void connection_wake(connection *c) {
    if (c->is_parked)
        lws_rx_flow_control(c->wsi, 1);
    c->is_parked = false;
    lws_callback_on_writable(c->wsi);
}

void connection_set_ready(connection *c, bool is_ready) {
    if (is_ready && !c->is_ready)
        TAILQ_INSERT_TAIL(c->ready, c, ready_link);
    if (!is_ready && c->is_ready)
        TAILQ_REMOVE(c->ready, c, ready_link);
    c->is_ready = is_ready;
}

bool connection_has_input(const connection *c) {
    struct pollfd watched = {.fd = lws_get_socket_fd(c->wsi), .events = POLLIN};
    return poll(&watched, 1, 0) > 0;
}

void connection_drop(connection *c) {
    lws_set_timeout(c->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    // A timeout that is set outside libwebsockets' own callbacks does not arm its timer.
    lws_cancel_service(lws_get_context(c->wsi));
}
