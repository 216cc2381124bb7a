#include "server/net/forwarding.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "protocol/tree.h"
#include "server/core/front/front.h"
#include "server/core/front/inquiry.h"
#include "server/core/quota.h"

// About what one world's listing takes of a front and its node together.
static const double listing_seconds = 20e-6;

static json_t *start_question(const char *ask, const caller *who) {
    return json_pack("{s:s, s:o*}", "ask", ask, "caller", who ? letter_write_caller(who) : NULL);
}

// Routes

static void send_response(void *context, const json_t *answer, byte_buffer *body, const fault *f) {
    exchange *x = context;
    if (f) {
        exchange_fail(x, f);
        return;
    }
    response r = {
        .status = (int)tree_get_count(answer, "status"),
        .content_type = json_string_value(json_object_get(answer, "content_type")),
        .headers = letter_text(answer, "headers"),
        .body = body->data,
        .body_size = body->length,
    };
    if (letter_flag(answer, "is_download")) {
        r.tail = r.owned = body->data;
        r.tail_size = body->length;
        r.body_size = 0;
        *body = (byte_buffer){0};
    }
    exchange_send(x, &r);
}

// A request may hold any bytes, and JSON only text.
static json_t *describe_text(char *text) {
    if (text)
        text_make_printable(text);
    return text ? json_string(text) : NULL;
}

void forward_route(exchange *x) {
    fault f;
    if (x->body.length > 0 &&
        !quota_take_passage(x->service->hub, &x->visitor.caller, 0, x->body.length, &f)) {
        exchange_fail(x, &f);
        return;
    }
    const http_request *request = &x->request;
    text_make_printable(x->match.world);
    const route *chosen = x->match.route;
    json_t *asked = start_question("route", &x->visitor.caller);
    json_object_set_new(asked, "method", json_string(chosen->method));
    json_object_set_new(asked, "path", describe_text(request->path));
    json_object_set_new(asked, "accept", describe_text(request->accept));
    json_object_set_new(asked, "last_event_id", describe_text(request->last_event_id));
    json_object_set(asked, "query", request->query);
    inquiry_order order = {
        .world_name = x->match.world,
        .may_place = chosen->access == ACCESS_MANAGER,
        .may_create = chosen->body == BODY_SCENE,
        .is_repeatable = strcmp(chosen->method, "GET") == 0,
        .question = asked,
        .body = x->body,
        .take_answer = send_response,
        .context = x,
    };
    x->body = (byte_buffer){0};
    inquiry_start(x->service->hub, &order);
}

// Documents

typedef struct gathering {
    exchange *exchange;
    document_taker *take;
    const caller *who;
    json_t *listings; // By name.
    size_t unanswered;
} gathering;

static void take_status(void *context, const json_t *answer, byte_buffer *body, const fault *f) {
    (void)body;
    gathering *g = context;
    if (f)
        exchange_fail(g->exchange, f);
    else
        g->take(g->exchange, json_incref((json_t *)answer));
    free(g);
}

void forward_status(exchange *x, document_taker *take) {
    gathering *g = allocate(1, sizeof *g);
    *g = (gathering){x, .take = take};
    inquiry_start(x->service->hub, &(inquiry_order){
                                       .world_name = x->match.world,
                                       .is_repeatable = true,
                                       .question = start_question("status", &x->visitor.caller),
                                       .take_answer = take_status,
                                       .context = g,
                                   });
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *describe_unavailable(const char *name, const json_t *kind) {
    return json_pack("{s:s, s:O, s:i, s:[], s:b}", "name", name, "kind", kind, "viewers", 0,
                     "players", "available", false);
}

static json_t *put_in_order(const gathering *g) {
    json_t *kinds = front_list_kinds(g->exchange->service->hub);
    const char **names = allocate(json_object_size(kinds), sizeof *names);
    size_t count = 0;
    const char *name;
    const json_t *kind;
    TREE_FOR_EACH(kinds, name, kind) {
        if (caller_check_role(g->who, name, ROLE_VIEW, &(fault){0}))
            names[count++] = name;
    }
    qsort((void *)names, count, sizeof *names, compare_names);
    json_t *worlds = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *listing = json_incref(json_object_get(g->listings, names[i]));
        json_array_append_new(
            worlds,
            listing ? listing : describe_unavailable(names[i], json_object_get(kinds, names[i])));
    }
    free((void *)names);
    json_decref(kinds);
    return json_pack("{s:o}", "worlds", worlds);
}

static void take_listings(void *context, const json_t *answer, byte_buffer *body, const fault *f) {
    (void)body;
    (void)f;
    gathering *g = context;
    const json_t *worlds = json_object_get(answer, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        json_t *listing = json_array_get(worlds, i);
        json_object_set(g->listings, letter_text(listing, "name"), listing);
    }
    if (--g->unanswered > 0)
        return;
    g->take(g->exchange, put_in_order(g));
    json_decref(g->listings);
    free(g);
}

void forward_listing(exchange *x, const caller *who, document_taker *take) {
    hub *h = x->service->hub;
    json_t *nodes = front_list_nodes(h);
    gathering *g = allocate(1, sizeof *g);
    *g = (gathering){x, take, who, json_object(), json_array_size(nodes) + 1};
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *asked = json_array_get(nodes, i);
        // The work comes with the answers, and by then the caller could have asked many times.
        double world_count = (double)json_array_size(json_object_get(asked, "worlds"));
        quota_spend_time(h, &x->visitor.caller, world_count * listing_seconds);
        inquiry_start(h, &(inquiry_order){
                             .node_id = letter_text(asked, "id"),
                             .question = start_question("listing", who),
                             .take_answer = take_listings,
                             .context = g,
                         });
    }
    json_decref(nodes);
    take_listings(g, NULL, NULL, NULL);
}
