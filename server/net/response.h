// An HTTP/1.1 response as bytes, and how much of it has been written.
#pragma once

#include "protocol/byte_buffer.h"
#include "server/net/connection.h"
#include "server/net/request.h"

typedef struct response {
    int status;
    const char *content_type; // NULL if there is no body.
    const char *headers;      // Further lines, each ending in CRLF; or NULL.
    const void *body;         // Copied.
    size_t body_size;
    const void *tail; // Follows the body, and is not copied: constant, or else inside `owned`.
    size_t tail_size;
    void *owned;    // Freed once it is written.
    bool is_stream; // Has no length: it ends when the connection does.
    bool is_public; // Pages of any origin may read it.
} response;

typedef struct response_writer {
    byte_buffer front; // The head and the body.
    const char *tail;
    size_t tail_size;
    void *owned;
    size_t written;
} response_writer;

void response_encode(const response *r, const http_request *request, const connection *c,
                     response_writer *writer);
// How long the limits on egress hold back the next piece. They never hold back the front.
double response_wait_seconds(const response_writer *writer, connection *c);
// Writes the next piece.
bool response_write(response_writer *writer, connection *c);
bool response_is_written(const response_writer *writer);
void response_writer_clear(response_writer *writer);

// Returns {"ok": false, "error": {"code", "message"}}.
json_t *response_error_body(const fault *f);
