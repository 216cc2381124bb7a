#include "server/net/response.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/reply.h"
#include "server/net/system_time.h"

// The most that libwebsockets has to copy when a client reads slowly.
enum {
    PIECE_BYTES = 128 << 10,
    LEAST_PIECE_BYTES = 1 << 10,
};

// Under a limit, a piece is no more than this much of a download's share.
static const double piece_seconds = 0.1;

static const struct {
    int status;
    const char *phrase;
} phrases[] = {
    {200, "OK"},
    {201, "Created"},
    {204, "No Content"},
    {304, "Not Modified"},
    {400, "Bad Request"},
    {401, "Unauthorized"},
    {403, "Forbidden"},
    {404, "Not Found"},
    {405, "Method Not Allowed"},
    {409, "Conflict"},
    {411, "Length Required"},
    {413, "Content Too Large"},
    {429, "Too Many Requests"},
    {500, "Internal Server Error"},
    {503, "Service Unavailable"},
};

static const char *phrase_of(int http_status) {
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (phrases[i].status == http_status)
            return phrases[i].phrase;
    return "";
}

static void print_cors(const response *r, const http_request *request, const access_policy *policy,
                       byte_buffer *out) {
    if (r->is_public) {
        byte_buffer_print(out, "Access-Control-Allow-Origin: *\r\n");
        return;
    }
    byte_buffer_print(out, "Vary: Origin\r\n");
    if (request->origin && admission_lists_origin(policy, request->origin))
        byte_buffer_print(out,
                          "Access-Control-Allow-Origin: %s\r\n"
                          "Access-Control-Expose-Headers: Sluice-Epoch, Sluice-Tick\r\n",
                          request->origin);
}

void response_encode(const response *r, const http_request *request, const connection *c,
                     response_writer *writer) {
    byte_buffer *out = &writer->front;
    byte_buffer_print(out, "HTTP/1.1 %d %s\r\n", r->status, phrase_of(r->status));
    if (r->content_type)
        byte_buffer_print(out, "Content-Type: %s\r\n", r->content_type);
    if (r->content_type && !r->is_stream)
        byte_buffer_print(out, "Content-Length: %zu\r\n", r->body_size + r->tail_size);
    if (c->takes_no_more)
        byte_buffer_print(out, "Connection: close\r\n");
    if (r->status == status_http(STATUS_UNAUTHENTICATED))
        byte_buffer_print(out, "WWW-Authenticate: Bearer\r\n");
    print_cors(r, request, &c->service->policy, out);
    byte_buffer_print(out, "Cache-Control: %s\r\nX-Content-Type-Options: nosniff\r\n%s\r\n",
                      r->is_public ? "no-cache" : "no-store", r->headers ? r->headers : "");

    writer->owned = r->owned;
    if (strcmp(request->method, "HEAD") == 0)
        return;
    if (r->body_size > 0)
        byte_buffer_append(out, r->body, r->body_size);
    writer->tail = r->tail;
    writer->tail_size = r->tail_size;
}

double response_wait_seconds(const response_writer *writer, connection *c) {
    double now = system_time_monotonic();
    double open_at = INFINITY;
    bool is_free = writer->written < writer->front.length || response_is_written(writer) ||
                   egress_admits(hub_egress(c->service->hub), &c->meter, now, &open_at);
    return is_free ? 0 : open_at - now;
}

bool response_write(response_writer *writer, connection *c) {
    egress *limits = hub_egress(c->service->hub);
    double now = system_time_monotonic();
    bool is_in_front = writer->written < writer->front.length;
    const char *bytes = is_in_front ? writer->front.data : writer->tail;
    size_t offset = is_in_front ? writer->written : writer->written - writer->front.length;
    size_t left = (is_in_front ? writer->front.length : writer->tail_size) - offset;
    double most =
        fmin(PIECE_BYTES, fmax(LEAST_PIECE_BYTES, piece_seconds * egress_share(limits, now)));
    size_t size = (size_t)fmin((double)left, most);
    writer->written += size;
    c->service->sent_bytes += size;
    if (is_in_front)
        egress_count(limits, size, now);
    else
        egress_spend(limits, &c->meter, size, INFINITY, now);
    return connection_write_http(c, bytes + offset, size);
}

bool response_is_written(const response_writer *writer) {
    return writer->written == writer->front.length + writer->tail_size;
}

void response_writer_clear(response_writer *writer) {
    byte_buffer_clear(&writer->front);
    free(writer->owned);
    *writer = (response_writer){0};
}

json_t *response_error_body(const fault *f) {
    return json_pack("{s:b, s:o}", "ok", false, "error", reply_describe_fault(f));
}
