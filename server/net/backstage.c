#include "server/net/backstage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/quota.h"
#include "server/core/remote/card.h"
#include "server/net/exchange.h"
#include "server/net/system_time.h"

static bool asks(const letter *l, const char *what) {
    return strcmp(letter_text(json_object_get(l->head, "question"), "ask"), what) == 0;
}

// Routes

void backstage_respond(question *q, const response *r) {
    byte_buffer body = {0};
    if (r->owned && r->owned == r->tail) {
        body = (byte_buffer){r->owned, r->tail_size, r->tail_size};
    } else {
        CHECK(r->tail_size == 0 && !r->owned);
        byte_buffer_append(&body, r->body, r->body_size);
    }
    question_answer(q,
                    json_pack("{s:i, s:s*, s:s*, s:b}", "status", r->status, "content_type",
                              r->content_type, "headers", r->headers, "is_download",
                              r->tail_size > 0),
                    body);
}

static char *copy_text(const json_t *asked, const char *key) {
    const char *text = json_string_value(json_object_get(asked, key));
    return text ? memcpy(allocate(strlen(text) + 1, 1), text, strlen(text)) : NULL;
}

static bool find_route(const json_t *asked, route_match *match, fault *f) {
    const char *path = letter_text(asked, "path");
    return route_find(letter_text(asked, "method"), path, match, f) &&
           (match->route->site != SITE_FRONT || route_fail_not_found(path, f));
}

static void run_route(service *routes, question *q, const letter *l, const caller *who) {
    const json_t *asked = json_object_get(l->head, "question");
    route_match match;
    fault f;
    if (!find_route(asked, &match, &f)) {
        question_fail(q, &f);
        return;
    }
    exchange *x = allocate(1, sizeof *x);
    *x = (exchange){
        .service = routes,
        .question = q,
        .request =
            {
                .method = match.route->method,
                .path = copy_text(asked, "path"),
                .accept = copy_text(asked, "accept"),
                .last_event_id = copy_text(asked, "last_event_id"),
                .query = json_incref(json_object_get(asked, "query")),
            },
        .match = match,
        .visitor.caller = *who,
        .phase = EXCHANGE_WORKING,
    };
    byte_buffer_append(&x->body, l->body, l->size);
    match.route->handle(x);
}

static void tell_status(const service *routes, question *q, const letter *l, const caller *who) {
    fault f;
    json_t *listing = hub_status(routes->hub, who, letter_text(l->head, "world"), &f);
    if (listing)
        question_answer(q, listing, (byte_buffer){0});
    else
        question_fail(q, &f);
}

// A front cannot know what these cost here, so the node keeps the caller to its share of time.
static void answer_caller(service *routes, question *q, const letter *l, const caller *who) {
    fault f;
    if (!quota_check_time(routes->hub, who, &f)) {
        question_fail(q, &f);
        return;
    }
    double worked = system_time_worked();
    if (asks(l, "status"))
        tell_status(routes, q, l, who);
    else
        run_route(routes, q, l, who);
    quota_spend_time(routes->hub, who, system_time_worked() - worked);
}

// The operator's scenes

typedef struct serving {
    task task;
    hub *hub;
    question *question;
    json_t *head;
    scene *description;
    fault fault;
} serving;

json_t *backstage_describe_serving(const scene *description, uint64_t source, world_origin origin) {
    return json_pack("{s:s, s:O, s:I, s:i}", "ask", "serve", "scene", description->document,
                     "source", (json_int_t)source, "origin", (int)origin);
}

static void read_scene(task *t) {
    serving *s = (serving *)t;
    const json_t *document = letter_map(json_object_get(s->head, "question"), "scene");
    if (document)
        s->description = scene_create(document, &(scene_options){0}, &s->fault);
    else
        fail(&s->fault, STATUS_INTERNAL, "the front sent no scene");
}

static void answer_serving(void *context, const json_t *body, const fault *f) {
    (void)body;
    if (f)
        question_fail(context, f);
    else
        question_answer(context, json_object(), (byte_buffer){0});
}

static void serve_scene(task *t) {
    serving *s = (serving *)t;
    const json_t *asked = json_object_get(s->head, "question");
    if (s->description)
        hub_serve_world(s->hub, letter_text(s->head, "world"), s->description,
                        (uint64_t)json_integer_value(json_object_get(asked, "source")),
                        card_origin(asked), (responder){answer_serving, s->question});
    else
        question_fail(s->question, &s->fault);
    json_decref(s->head);
    free(s);
}

static void start_serving(const service *routes, question *q, const letter *l) {
    serving *s = allocate(1, sizeof *s);
    *s = (serving){
        {.run = read_scene, .finish = serve_scene}, routes->hub, q, .head = json_incref(l->head)};
    routes->executor.submit(routes->executor.context, LANE_POOL, &s->task);
}

void backstage_ask(void *context, question *q, const letter *l) {
    service *routes = context;
    const json_t *written = json_object_get(json_object_get(l->head, "question"), "caller");
    caller who = letter_read_caller(written);
    if (asks(l, "serve"))
        start_serving(routes, q, l);
    else if (asks(l, "listing"))
        question_answer(q, hub_list_worlds(routes->hub, written ? &who : NULL), (byte_buffer){0});
    else
        answer_caller(routes, q, l, &who);
}
