// libcurl on our loop: it runs requests without ever waiting for one.
#pragma once

#include <curl/curl.h>
#include <uv.h>

typedef struct courier courier;

// Told of each request that has ended. The request may then be sent again.
typedef void courier_listener(CURL *request, CURLcode result);

courier *courier_create(uv_loop_t *loop, courier_listener *listener);
void courier_send(courier *c, CURL *request);
// Accepts a request that is not under way.
void courier_cancel(courier *c, CURL *request);
// No request may be under way. It is freed when the loop next turns.
void courier_close(courier *c);
