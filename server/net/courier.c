#include "server/net/courier.h"

#include <stdlib.h>
#include <sys/queue.h>

#include "protocol/fault.h"

typedef struct watcher {
    uv_poll_t poll;
    LIST_ENTRY(watcher) link;
    courier *owner;
    curl_socket_t socket;
} watcher;

struct courier {
    uv_timer_t timer;
    CURLM *requests;
    courier_listener *listener;
    LIST_HEAD(, watcher) watchers;
};

static void act(courier *c, curl_socket_t socket, int events) {
    int count;
    curl_multi_socket_action(c->requests, socket, events, &count);
    for (const CURLMsg *ended; (ended = curl_multi_info_read(c->requests, &count));) {
        CURL *request = ended->easy_handle;
        CURLcode result = ended->data.result;
        courier_cancel(c, request);
        c->listener(request, result);
    }
}

static void act_on_time(uv_timer_t *timer) {
    act((courier *)timer, CURL_SOCKET_TIMEOUT, 0);
}

static void act_on_socket(uv_poll_t *poll, int error, int events) {
    const watcher *w = (watcher *)poll;
    act(w->owner, w->socket,
        (error ? CURL_CSELECT_ERR : 0) | (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
            (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static int set_timer(CURLM *requests, long wait_ms, void *context) {
    (void)requests;
    courier *c = context;
    if (wait_ms < 0)
        uv_timer_stop(&c->timer);
    else
        uv_timer_start(&c->timer, act_on_time, (uint64_t)wait_ms, 0);
    return 0;
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

static void stop_watching(watcher *w) {
    LIST_REMOVE(w, link);
    uv_close((uv_handle_t *)&w->poll, free_handle);
}

static int watch_socket(CURL *request, curl_socket_t socket, int wanted, void *context,
                        void *assigned) {
    (void)request;
    courier *c = context;
    watcher *w = assigned;
    if (wanted == CURL_POLL_REMOVE) {
        if (w)
            stop_watching(w);
        return 0;
    }
    if (!w) {
        w = allocate(1, sizeof *w);
        *w = (watcher){.owner = c, .socket = socket};
        CHECK(uv_poll_init_socket(c->timer.loop, &w->poll, socket) == 0);
        LIST_INSERT_HEAD(&c->watchers, w, link);
        curl_multi_assign(c->requests, socket, w);
    }
    int events =
        (wanted & CURL_POLL_IN ? UV_READABLE : 0) | (wanted & CURL_POLL_OUT ? UV_WRITABLE : 0);
    uv_poll_start(&w->poll, events, act_on_socket);
    return 0;
}

courier *courier_create(uv_loop_t *loop, courier_listener *listener) {
    CHECK(curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK);
    courier *c = allocate(1, sizeof *c);
    CHECK(uv_timer_init(loop, &c->timer) == 0);
    c->listener = listener;
    c->requests = curl_multi_init();
    CHECK(c->requests);
    curl_multi_setopt(c->requests, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(c->requests, CURLMOPT_SOCKETDATA, c);
    curl_multi_setopt(c->requests, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(c->requests, CURLMOPT_TIMERDATA, c);
    return c;
}

void courier_send(courier *c, CURL *request) {
    CHECK(curl_multi_add_handle(c->requests, request) == CURLM_OK);
}

void courier_cancel(courier *c, CURL *request) {
    curl_multi_remove_handle(c->requests, request);
}

void courier_close(courier *c) {
    curl_multi_setopt(c->requests, CURLMOPT_SOCKETFUNCTION, NULL);
    while (!LIST_EMPTY(&c->watchers))
        stop_watching(LIST_FIRST(&c->watchers));
    curl_multi_cleanup(c->requests);
    curl_global_cleanup();
    uv_close((uv_handle_t *)&c->timer, free_handle);
}
