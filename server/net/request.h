// The head of an HTTP request, copied out of libwebsockets.
#pragma once

#include <jansson.h>

#include "protocol/schema.h"

struct lws;

enum {
    REQUEST_MAX_HEAD_BYTES = 16 << 10
};

// It owns its texts. A header that was not sent is NULL.
typedef struct http_request {
    const char *method;
    char *path; // Decoded, and without `..`.
    char *host;
    char *origin;
    char *authorization;
    char *accept;
    char *accept_encoding;
    char *if_none_match;
    char *last_event_id;
    char *subprotocols;
    char *forwarded_for;
    char *token; // These two are from the query.
    char *guest;
    json_t *query; // The rest of it, as `query_read` takes it.
    size_t content_length;
    bool expects_continue;
    // Only the client knows where this request ends, so no other can follow on its connection.
    bool has_unknown_length;
    bool is_chunked;
} http_request;

// Fills a zeroed request as far as it can, even when it fails.
bool request_read(struct lws *wsi, http_request *request, fault *f);
void request_clear(http_request *request);

// Checks the query against rows of bools, numbers and choices, and fills the zeroed `out`.
bool request_read_query(const http_request *request, const schema *rows, void *out, fault *f);
// Fails on any argument but the credentials.
bool request_check_no_query(const http_request *request, fault *f);
