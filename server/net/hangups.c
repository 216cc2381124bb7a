#include "server/net/hangups.h"

#include <libwebsockets.h>
#include <sys/epoll.h>
#include <unistd.h>

static void drop_hung_up(uv_poll_t *poll, int error, int events) {
    (void)error;
    (void)events;
    hangups *h = poll->data;
    struct epoll_event ready[64];
    int count = epoll_wait(h->epoll, ready, COUNT_OF(ready), 0);
    for (int i = 0; i < count; i++)
        connection_drop(ready[i].data.ptr);
}

void hangups_open(hangups *h, uv_loop_t *loop) {
    h->epoll = epoll_create1(EPOLL_CLOEXEC);
    CHECK(h->epoll >= 0);
    CHECK(uv_poll_init(loop, &h->poll, h->epoll) == 0);
    h->poll.data = h;
    CHECK(uv_poll_start(&h->poll, UV_READABLE, drop_hung_up) == 0);
}

void hangups_close(hangups *h) {
    uv_close((uv_handle_t *)&h->poll, NULL);
    close(h->epoll);
}

void hangups_watch(hangups *h, connection *c) {
    struct epoll_event wanted = {.events = EPOLLIN | EPOLLONESHOT, .data.ptr = c};
    if (epoll_ctl(h->epoll, EPOLL_CTL_ADD, lws_get_socket_fd(c->wsi), &wanted) != 0)
        connection_drop(c);
}

// If the socket is closed already, that has removed it.
void hangups_forget(hangups *h, const connection *c) {
    epoll_ctl(h->epoll, EPOLL_CTL_DEL, lws_get_socket_fd(c->wsi), NULL);
}
