#include "server/net/member.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/front/front.h"
#include "server/core/front/inquiry.h"
#include "server/net/backstage.h"
#include "server/net/random_text.h"

enum {
    ID_SIZE = 17
};

struct member {
    uv_async_t has_news;
    cluster *cluster;
    service *routes;
    service backstage; // Its hub is the node's, or NULL.
    bool has_announced_node;
    bool is_renewing;
    bool is_closing;
};

// What the cluster brings

static void take_letter(void *context, const char *sent_to, const void *bytes, size_t size) {
    member *m = context;
    hub *node = m->backstage.hub;
    letter l = letter_read(bytes, size);
    if (l.head && node && strcmp(sent_to, topic_of_member(node_id(node)).text) == 0)
        node_take_letter(node, &l);
    else if (l.head)
        front_take_letter(m->routes->hub, &l);
    json_decref(l.head);
}

static void note_world(void *context, const char *name) {
    front_note_world(((member *)context)->routes->hub, name);
}

static void take_event(void *context, uint64_t position, const json_t *event) {
    front_take_event(((member *)context)->routes->hub, position, event);
}

static void log_line(void *context, log_level level, const char *line) {
    hub_log(((member *)context)->routes->hub, level, "%s", line);
}

static void poll_cluster(uv_async_t *handle) {
    member *m = handle->data;
    m->cluster->poll(m->cluster,
                     &(cluster_listener){m, take_letter, note_world, take_event, log_line});
}

static void wake(void *context) {
    uv_async_send(&((member *)context)->has_news);
}

// Its node

static void set_node(member *m, hub *node) {
    m->routes->node = m->backstage.hub = node;
    m->has_announced_node = m->is_renewing = false;
    json_object_clear(m->backstage.thumbnails);
}

static void watch_lease(member *m) {
    hub *node = m->backstage.hub;
    if (!m->has_announced_node && json_object_get(m->cluster->nodes, node_id(node))) {
        hub_log(node, LOG_INFO, "joined the cluster as node %s", node_id(node));
        m->has_announced_node = true;
    }
    if (!m->is_renewing && !m->is_closing && node_has_lost_lease(node)) {
        hub_log(node, LOG_WARNING, "node %s has lost its lease, and lets go of its worlds",
                node_id(node));
        m->is_renewing = true;
        hub_close(node);
    }
}

double member_advance(member *m) {
    if (!m || !m->backstage.hub)
        return INFINITY;
    watch_lease(m);
    double next = hub_advance(m->backstage.hub);
    if (!hub_is_closed(m->backstage.hub))
        return next;
    // Its worlds go to other nodes now, and not once the last client has gone.
    if (m->is_closing)
        hub_destroy(m->backstage.hub);
    set_node(m, m->is_closing ? NULL : node_renew(m->backstage.hub));
    return -INFINITY;
}

bool member_has_joined(const member *m) {
    return !m->backstage.hub || m->has_announced_node;
}

static void take_outcome(void *context, const json_t *answer, byte_buffer *body, const fault *f) {
    (void)body;
    responder *r = context;
    r->respond(r->context, f ? json_null() : answer, f);
    free(r);
}

void member_serve_world(member *m, const char *name, const scene *description, uint64_t source,
                        world_origin origin, responder r) {
    inquiry_start(m->routes->hub,
                  &(inquiry_order){
                      .world_name = name,
                      .node_id = node_id(m->backstage.hub),
                      .may_place = true,
                      .may_create = true,
                      .question = backstage_describe_serving(description, source, origin),
                      .take_answer = take_outcome,
                      .context = memcpy(allocate(1, sizeof r), &r, sizeof r),
                  });
}

// Its life

member *member_create(uv_loop_t *loop, cluster *c, const hub_options *options, service *routes) {
    member *m = allocate(1, sizeof *m);
    m->cluster = c;
    m->routes = routes;
    m->backstage = (service){.executor = options->executor, .thumbnails = json_object()};
    CHECK(uv_async_init(loop, &m->has_news, poll_cluster) == 0);
    m->has_news.data = m;

    char id[ID_SIZE];
    random_text(id, sizeof id);
    hub_options of_front = *options;
    of_front.device = NULL;
    routes->hub = front_create(&of_front, c, id);
    if (options->device)
        set_node(m, node_create(options, c, (examiner){backstage_ask, &m->backstage}));
    c->set_waker(c, wake, m);
    poll_cluster(&m->has_news);
    return m;
}

void member_close(member *m) {
    if (!m)
        return;
    m->is_closing = true;
    if (m->backstage.hub)
        hub_close(m->backstage.hub);
}

bool member_is_closed(const member *m) {
    return !m || !m->backstage.hub;
}

static void free_member(uv_handle_t *handle) {
    free(handle->data);
}

void member_destroy(member *m) {
    if (!m)
        return;
    m->cluster->set_waker(m->cluster, NULL, NULL);
    json_decref(m->backstage.thumbnails);
    uv_close((uv_handle_t *)&m->has_news, free_member);
}
