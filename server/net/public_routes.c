#include "server/net/public_routes.h"

#include <stdio.h>
#include <string.h>

#include "server/net/embedded.h"
#include "server/net/openapi.h"
#include "sim/scene/scene_schema.h"

#define ROOT_MARK "{{root}}"

extern const embedded_folder web_assets;

static const struct {
    const char *extension;
    const char *content_type;
} asset_types[] = {
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".webp", "image/webp"},
};

static const embedded_file *find_file(const char *name) {
    for (size_t i = 0; i < web_assets.count; i++)
        if (strcmp(name, web_assets.files[i].name) == 0)
            return &web_assets.files[i];
    return NULL;
}

static const char *content_type_of(const char *name) {
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(asset_types); i++)
        if (strcmp(extension, asset_types[i].extension) == 0)
            return asset_types[i].content_type;
    return NULL;
}

bool is_asset(const char *file_name) {
    return find_file(file_name) && content_type_of(file_name);
}

static void print_page_headers(const access_policy *policy, byte_buffer *out) {
    byte_buffer_print(
        out, "Referrer-Policy: no-referrer\r\n"
             "Content-Security-Policy: default-src 'none'; "
             "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; "
             "style-src 'self'; img-src 'self' blob:; connect-src 'self'; base-uri 'none'; "
             "form-action 'none'; frame-ancestors 'self'");
    for (size_t i = 0; i < policy->origin_count; i++)
        byte_buffer_print(out, " %s", policy->origins[i].origin);
    byte_buffer_print(out, "\r\n");
}

// The page finds its assets by a relative path, so it needs to know nothing of a proxy's prefix.
static void send_page(exchange *x, const char *file_name, const char *root) {
    const char *rest = find_file(file_name)->bytes;
    byte_buffer page = {0};
    for (const char *mark; (mark = strstr(rest, ROOT_MARK)); rest = mark + strlen(ROOT_MARK))
        byte_buffer_print(&page, "%.*s%s", (int)(mark - rest), rest, root);
    byte_buffer_print(&page, "%s", rest);

    byte_buffer headers = {0};
    print_page_headers(&x->service->policy, &headers);
    exchange_send(x, &(response){.status = 200,
                                 .content_type = "text/html; charset=utf-8",
                                 .headers = headers.data,
                                 .body = page.data,
                                 .body_size = page.length});
    byte_buffer_clear(&headers);
    byte_buffer_clear(&page);
}

void get_lobby(exchange *x) {
    send_page(x, "lobby.html", "./");
}

void get_room(exchange *x) {
    send_page(x, "app.html", "../");
}

void get_dashboard(exchange *x) {
    send_page(x, "dashboard.html", "../../");
}

// Or NULL, if the build made none or the client does not take it.
static const embedded_file *find_gzipped(const exchange *x) {
    const char *encodings = x->request.accept_encoding;
    char name[ROUTE_NAME_SIZE + sizeof ".gz"];
    snprintf(name, sizeof name, "%s.gz", x->match.name);
    return encodings && strstr(encodings, "gzip") ? find_file(name) : NULL;
}

void get_asset(exchange *x) {
    if (!is_asset(x->match.name)) {
        fault f;
        route_fail_not_found(x->request.path, &f);
        exchange_fail(x, &f);
        return;
    }
    const embedded_file *gzipped = find_gzipped(x);
    const embedded_file *file = gzipped ? gzipped : find_file(x->match.name);
    char headers[128];
    snprintf(headers, sizeof headers, "ETag: \"%s\"\r\nVary: Accept-Encoding\r\n%s", file->digest,
             gzipped ? "Content-Encoding: gzip\r\n" : "");

    response r = {.status = 304, .headers = headers, .is_public = true};
    if (!x->request.if_none_match || !strstr(x->request.if_none_match, file->digest)) {
        r.status = 200;
        r.content_type = content_type_of(x->match.name);
        r.tail = file->bytes;
        r.tail_size = file->size;
    }
    exchange_send(x, &r);
}

void get_health(exchange *x) {
    fault f;
    const service *s = x->service;
    if (!hub_check_health(s->hub, &f) || (s->node && !hub_check_health(s->node, &f))) {
        exchange_fail(x, &f);
        return;
    }
    exchange_send_json(x, (response){.status = 200},
                       json_pack("{s:b, s:s}", "ok", true, "version", SLUICE_VERSION));
}

void get_openapi(exchange *x) {
    exchange_send_json(x, (response){.status = 200, .is_public = true},
                       openapi_document(&x->service->policy.public_url));
}

void get_scene_schema(exchange *x) {
    exchange_send_json(x, (response){.status = 200, .is_public = true}, scene_json_schema());
}

// A browser goes on only if the answer names its origin, which it does for those of --origin.
void answer_options(exchange *x) {
    byte_buffer headers = {0};
    byte_buffer_print(&headers,
                      "Allow: %s%sOPTIONS\r\n"
                      "Access-Control-Allow-Methods: GET, POST, PUT, DELETE\r\n"
                      "Access-Control-Allow-Headers: Authorization, Content-Type, Last-Event-ID\r\n"
                      "Access-Control-Max-Age: 3600\r\n",
                      x->match.allowed, x->match.allowed[0] ? ", " : "");
    exchange_send(x, &(response){.status = 204, .headers = headers.data});
    byte_buffer_clear(&headers);
}
