#include "server/net/request.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/query.h"
#include "protocol/text.h"

static const struct {
    const char *name;
    enum lws_token_indexes token;
    bool has_body; // Without a Content-Length, libwebsockets waits for one of 100 MB.
} methods[] = {
    {"GET", WSI_TOKEN_GET_URI, false},         {"HEAD", WSI_TOKEN_HEAD_URI, false},
    {"OPTIONS", WSI_TOKEN_OPTIONS_URI, false}, {"DELETE", WSI_TOKEN_DELETE_URI, false},
    {"POST", WSI_TOKEN_POST_URI, true},        {"PUT", WSI_TOKEN_PUT_URI, true},
    {"PATCH", WSI_TOKEN_PATCH_URI, true},
};

static bool has_header(struct lws *wsi, enum lws_token_indexes token) {
    return lws_hdr_total_length(wsi, token) > 0;
}

static char *copy_header(struct lws *wsi, enum lws_token_indexes token) {
    if (!has_header(wsi, token))
        return NULL;
    int size = lws_hdr_total_length(wsi, token) + 2;
    char *text = allocate((size_t)size, 1);
    lws_hdr_copy(wsi, text, size, token);
    return text;
}

// For a header that libwebsockets has no token for. The name is in lower case, with its colon.
static char *copy_other_header(struct lws *wsi, const char *name) {
    int length = lws_hdr_custom_length(wsi, name, (int)strlen(name));
    if (length <= 0)
        return NULL;
    char *text = allocate((size_t)length + 1, 1);
    lws_hdr_custom_copy(wsi, text, length + 1, name, (int)strlen(name));
    return text;
}

static bool read_length(struct lws *wsi, http_request *request, fault *f) {
    if (request->is_chunked) {
        request->has_unknown_length = true;
        return fail(f, STATUS_LENGTH_REQUIRED,
                    "send the body with a Content-Length, not with a Transfer-Encoding");
    }
    char *text = copy_header(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    if (!text)
        return true;
    size_t digits = strspn(text, "0123456789");
    bool is_valid = digits > 0 && digits <= 18 && text[digits] == '\0';
    request->content_length = is_valid ? strtoull(text, NULL, 10) : 0;
    request->has_unknown_length = !is_valid;
    free(text);
    return is_valid || fail(f, STATUS_INVALID_ARGUMENT, "Content-Length must be a count of bytes");
}

static bool read_arguments(struct lws *wsi, json_t *query, fault *f) {
    char name[REQUEST_MAX_HEAD_BYTES];
    for (int i = 0;; i++) {
        int length = lws_hdr_copy_fragment(wsi, name, sizeof name, WSI_TOKEN_HTTP_URI_ARGS, i);
        if (length < 0)
            return true;
        // libwebsockets reads an empty query as "/".
        if (length == 0 || strcmp(name, "/") == 0)
            continue;
        if (text_valid_length(name, strlen(name)) != (size_t)length)
            return fail(f, STATUS_INVALID_ARGUMENT, "the query must be UTF-8 without NUL");

        char *value = name + strcspn(name, "=");
        if (*value)
            *value++ = '\0';
        if (!json_object_get(query, name))
            json_object_set_new(query, name, json_array());
        json_array_append_new(json_object_get(query, name), json_string(value));
    }
}

static bool take_credential(json_t *query, const char *name, char **text, fault *f) {
    const json_t *given = json_object_get(query, name);
    if (!given)
        return true;
    if (json_array_size(given) > 1)
        return fail(f, STATUS_INVALID_ARGUMENT, "in the query: %s: is given twice", name);
    *text = strdup(json_string_value(json_array_get(given, 0)));
    CHECK(*text);
    json_object_del(query, name);
    return true;
}

bool request_read(struct lws *wsi, http_request *request, fault *f) {
    request->method = "";
    size_t path_length = 0;
    for (size_t i = 0; i < COUNT_OF(methods) && !request->path; i++) {
        request->path = copy_header(wsi, methods[i].token);
        if (request->path) {
            path_length = (size_t)lws_hdr_total_length(wsi, methods[i].token);
            request->method = methods[i].name;
            request->has_unknown_length = methods[i].has_body;
        }
    }
    request->host = copy_header(wsi, WSI_TOKEN_HOST);
    request->origin = copy_header(wsi, WSI_TOKEN_ORIGIN);
    request->authorization = copy_header(wsi, WSI_TOKEN_HTTP_AUTHORIZATION);
    request->accept = copy_header(wsi, WSI_TOKEN_HTTP_ACCEPT);
    request->accept_encoding = copy_header(wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    request->if_none_match = copy_header(wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH);
    request->subprotocols = copy_header(wsi, WSI_TOKEN_PROTOCOL);
    request->forwarded_for = copy_header(wsi, WSI_TOKEN_X_FORWARDED_FOR);
    request->last_event_id = copy_other_header(wsi, "last-event-id:");
    request->expects_continue = has_header(wsi, WSI_TOKEN_HTTP_EXPECT);
    request->is_chunked = has_header(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING);
    request->query = json_object();

    if (!read_length(wsi, request, f))
        return false;
    if (!request->path || strlen(request->path) != path_length)
        return fail(f, STATUS_INVALID_ARGUMENT, "the request needs a path without NUL");
    return read_arguments(wsi, request->query, f) &&
           take_credential(request->query, "token", &request->token, f) &&
           take_credential(request->query, "guest", &request->guest, f);
}

void request_clear(http_request *request) {
    free(request->path);
    free(request->host);
    free(request->origin);
    free(request->authorization);
    free(request->accept);
    free(request->accept_encoding);
    free(request->if_none_match);
    free(request->last_event_id);
    free(request->subprotocols);
    free(request->forwarded_for);
    free(request->token);
    free(request->guest);
    json_decref(request->query);
    *request = (http_request){0};
}

bool request_read_query(const http_request *request, const schema *rows, void *out, fault *f) {
    json_t *arguments = query_read(rows, request->query, f);
    bool is_valid = arguments && schema_read(rows, arguments, NULL, out, f);
    json_decref(arguments);
    return is_valid;
}

bool request_check_no_query(const http_request *request, fault *f) {
    const char *first = json_object_iter_key(json_object_iter(request->query));
    return !first || fail(f, STATUS_INVALID_ARGUMENT,
                          "in the query: this route takes only `token` and `guest`, not %s",
                          text_quote(first).text);
}
