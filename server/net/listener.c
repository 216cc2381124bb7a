#include "server/net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    ACCEPTS_PER_TURN = 64,
    // What the kernel holds unsent is stale by the time that it arrives. Kept this short, the
    // backlog stays with us, where a newer frame can replace an older one.
    UNSENT_BYTES = 16 << 10,
};

static void set_option(int descriptor, int level, int name, int value) {
    setsockopt(descriptor, level, name, &value, sizeof value);
}

// `localhost` has an address of each family. Every client tries IPv4, and not all try IPv6.
static const struct addrinfo *prefer_ipv4(const struct addrinfo *found) {
    for (const struct addrinfo *each = found; each; each = each->ai_next)
        if (each->ai_family == AF_INET)
            return each;
    return found;
}

static int listen_at(const struct addrinfo *address, const authority *wanted, fault *f) {
    int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor >= 0) {
        set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
        if (bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 &&
            listen(descriptor, SOMAXCONN) == 0)
            return descriptor;
    }
    fail(f, STATUS_UNAVAILABLE, "cannot listen on %s port %d: %s%s", wanted->host, wanted->port,
         strerror(errno), errno == EADDRINUSE ? "; choose another with --listen" : "");
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

static authority bound_address(int descriptor) {
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } address = {.ipv6 = {0}};
    socklen_t length = sizeof address;
    authority bound = {0};
    CHECK(getsockname(descriptor, &address.any, &length) == 0);
    CHECK(getnameinfo(&address.any, length, bound.host, HOST_SIZE, NULL, 0, NI_NUMERICHOST) == 0);
    bool is_ipv4 = address.any.sa_family == AF_INET;
    bound.port = ntohs(is_ipv4 ? address.ipv4.sin_port : address.ipv6.sin6_port);
    return bound;
}

bool listener_open(listener *l, uv_loop_t *loop, const authority *wanted, fault *f) {
    char port[16];
    snprintf(port, sizeof port, "%d", wanted->port);
    struct addrinfo *found = NULL;
    int error =
        getaddrinfo(wanted->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error)
        return fail(f, STATUS_INVALID_ARGUMENT, "cannot listen on %s: %s", wanted->host,
                    gai_strerror(error));
    l->socket = listen_at(prefer_ipv4(found), wanted, f);
    freeaddrinfo(found);
    if (l->socket < 0)
        return false;

    l->bound = bound_address(l->socket);
    CHECK(uv_poll_init_socket(loop, &l->poll, l->socket) == 0);
    l->poll.data = l;
    return true;
}

void listener_close(listener *l) {
    uv_close((uv_handle_t *)&l->poll, NULL);
    close(l->socket);
}

static void accept_clients(uv_poll_t *poll, int error, int events) {
    (void)error;
    (void)events;
    listener *l = poll->data;
    for (int i = 0; i < ACCEPTS_PER_TURN && uv_is_active((uv_handle_t *)poll); i++) {
        int accepted = accept4(l->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (accepted < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                listener_pause(l);
            return;
        }
        set_option(accepted, IPPROTO_TCP, TCP_NODELAY, 1);
        set_option(accepted, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES);
        l->take(l->context, accepted);
    }
}

void listener_resume(listener *l) {
    uv_handle_t *handle = (uv_handle_t *)&l->poll;
    if (!uv_is_closing(handle) && !uv_is_active(handle))
        CHECK(uv_poll_start(&l->poll, UV_READABLE, accept_clients) == 0);
}

void listener_pause(listener *l) {
    if (uv_is_active((uv_handle_t *)&l->poll))
        uv_poll_stop(&l->poll);
}
