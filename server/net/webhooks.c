#include "server/net/webhooks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/byte_buffer.h"
#include "protocol/text.h"
#include "server/core/bulletins.h"
#include "server/net/courier.h"
#include "server/net/system_time.h"

enum {
    TIMEOUT_SECONDS = 15,
    HTTP_GONE = 410,
};

static const double first_pause_seconds = 0.5;
static const double longest_pause_seconds = 60;
static const double longest_asked_pause_seconds = 3600;

typedef struct webhook {
    webhooks *all;
    const webhook_target *target;
    CURL *request;
    struct curl_slist *headers;
    delivery sending; // Its body is NULL between attempts.
    int failure_count;
    double next_attempt;
} webhook;

struct webhooks {
    hub *hub;
    courier *courier;
    size_t count;
    webhook list[];
};

static bool is_web_url(const char *text) {
    CURLU *url = curl_url();
    CHECK(url);
    bool is_valid = (strncasecmp(text, "http://", strlen("http://")) == 0 ||
                     strncasecmp(text, "https://", strlen("https://")) == 0) &&
                    curl_url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK;
    curl_url_cleanup(url);
    return is_valid;
}

bool webhook_target_parse(const char *text, webhook_target *parsed, fault *f) {
    size_t length = strcspn(text, "=");
    snprintf(parsed->name, sizeof parsed->name, "%.*s", (int)length, text);
    if (!text[length] || length > NAME_MAX_LENGTH || !text_is_name(parsed->name))
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "--webhook takes NAME=URL, with a name of 1 to 64 letters, digits, _ or -");
    parsed->url = &text[length + 1];
    return is_web_url(parsed->url) ||
           fail(f, STATUS_INVALID_ARGUMENT,
                "--webhook %s needs a URL such as https://example.com/scores", parsed->name);
}

// An attempt

static void add_header(webhook *w, const char *name, const char *value) {
    byte_buffer line = {0};
    byte_buffer_print(&line, "%s:%s%s", name, value[0] ? " " : "", value);
    w->headers = curl_slist_append(w->headers, line.data);
    CHECK(w->headers);
    byte_buffer_clear(&line);
}

static void attempt(webhook *w) {
    const message *body = w->sending.body;
    long long now = (long long)system_time_utc();
    char timestamp[24];
    snprintf(timestamp, sizeof timestamp, "%lld", now);
    webhook_text id = webhook_id(body->bytes, body->size);
    add_header(w, "Content-Type", "application/json");
    add_header(w, "Expect", "");
    add_header(w, "webhook-id", id.text);
    add_header(w, "webhook-timestamp", timestamp);
    add_header(w, "webhook-signature",
               webhook_sign(&w->target->key, id.text, now, body->bytes, body->size).text);
    curl_easy_setopt(w->request, CURLOPT_HTTPHEADER, w->headers);
    curl_easy_setopt(w->request, CURLOPT_POSTFIELDSIZE, (long)body->size);
    curl_easy_setopt(w->request, CURLOPT_POSTFIELDS, body->bytes);
    courier_send(w->all->courier, w->request);
}

static void end_attempt(webhook *w) {
    curl_slist_free_all(w->headers);
    w->headers = NULL;
    message_release(w->sending.body);
    w->sending.body = NULL;
}

static double choose_pause(const webhook *w) {
    curl_off_t asked = 0;
    curl_easy_getinfo(w->request, CURLINFO_RETRY_AFTER, &asked);
    double own = fmin(first_pause_seconds * exp2(w->failure_count), longest_pause_seconds);
    double jitter = 0.75 + 0.25 * drand48();
    return fmax(own * jitter, fmin((double)asked, longest_asked_pause_seconds));
}

static void note_failure(webhook *w, CURLcode result, long http_status) {
    const char *name = w->target->name;
    w->next_attempt = system_time_monotonic() + choose_pause(w);
    if (http_status == HTTP_GONE) {
        w->next_attempt = INFINITY;
        hub_log(w->all->hub, LOG_WARNING,
                "webhook %s answered 410, so its events wait for a restart", name);
    } else if (w->failure_count == 0 && result == CURLE_OK) {
        hub_log(w->all->hub, LOG_WARNING, "webhook %s answered %ld; trying again", name,
                http_status);
    } else if (w->failure_count == 0) {
        hub_log(w->all->hub, LOG_WARNING, "webhook %s failed: %s; trying again", name,
                curl_easy_strerror(result));
    }
    w->failure_count++;
}

static void take_outcome(CURL *request, CURLcode result) {
    char *own = NULL;
    long http_status = 0;
    curl_easy_getinfo(request, CURLINFO_PRIVATE, &own);
    curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &http_status);
    webhook *w = (webhook *)own;
    end_attempt(w);
    if (http_status / 100 != 2) {
        note_failure(w, result, http_status);
        return;
    }
    if (w->failure_count > 0)
        hub_log(w->all->hub, LOG_INFO, "webhook %s works again", w->target->name);
    w->failure_count = 0;
    bulletins_note_delivered(w->all->hub, (size_t)(w - w->all->list), w->sending.position);
}

double webhooks_advance(webhooks *all) {
    double next = INFINITY;
    for (size_t i = 0; all && i < all->count; i++) {
        webhook *w = &all->list[i];
        if (w->sending.body)
            continue;
        if (w->failure_count > 0 && system_time_monotonic() < w->next_attempt)
            next = fmin(next, w->next_attempt);
        else if (bulletins_next_delivery(all->hub, i, &w->sending))
            attempt(w);
    }
    return next;
}

// Setting up

static size_t discard(const char *bytes, size_t size, size_t count, void *context) {
    (void)bytes;
    (void)context;
    return size * count;
}

// Reading the system's whole bundle would hold up the loop at each new connection. In its folder,
// OpenSSL looks up only the issuer that it needs.
static void choose_authorities(CURL *request) {
    const char *file = getenv("SSL_CERT_FILE");
    if (file || curl_version_info(CURLVERSION_NOW)->capath)
        curl_easy_setopt(request, CURLOPT_CAINFO, file);
}

static CURL *create_request(webhook *w) {
    CURL *request = curl_easy_init();
    CHECK(request);
    curl_easy_setopt(request, CURLOPT_PRIVATE, w);
    curl_easy_setopt(request, CURLOPT_URL, w->target->url);
    // Events go to that address and to no other.
    curl_easy_setopt(request, CURLOPT_FOLLOWLOCATION, 0L);
    curl_easy_setopt(request, CURLOPT_PROXY, "");
    curl_easy_setopt(request, CURLOPT_USERAGENT, "sluice/" SLUICE_VERSION);
    curl_easy_setopt(request, CURLOPT_TIMEOUT, (long)TIMEOUT_SECONDS);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    // Without it, giving up on a request waits for the thread that is resolving its name.
    curl_easy_setopt(request, CURLOPT_QUICK_EXIT, 1L);
    choose_authorities(request);
    return request;
}

webhooks *webhooks_create(uv_loop_t *loop, hub *h, const webhook_target *targets, size_t count) {
    if (count == 0)
        return NULL;
    webhooks *all = allocate(1, sizeof *all + count * sizeof(webhook));
    *all = (webhooks){h, courier_create(loop, take_outcome), count};
    for (size_t i = 0; i < count; i++) {
        all->list[i] = (webhook){all, .target = &targets[i]};
        all->list[i].request = create_request(&all->list[i]);
    }
    return all;
}

void webhooks_close(webhooks *all) {
    if (!all)
        return;
    for (webhook *w = all->list; w < all->list + all->count; w++) {
        courier_cancel(all->courier, w->request);
        curl_easy_cleanup(w->request);
        end_attempt(w);
    }
    courier_close(all->courier);
    free(all);
}
