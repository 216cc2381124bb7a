#include "tests/core/rig.h"

#include <math.h>
#include <msgpack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "protocol/document.h"

const caller admin = {.role = ROLE_ADMIN, .player = "root", .has_token = true};
const caller ann = {.role = ROLE_PLAY, .player = "ann", .has_token = true};
const caller bob = {.role = ROLE_PLAY, .player = "bob", .has_token = true};
const caller viewer = {.role = ROLE_VIEW, .player = "vic", .has_token = true};

// The hub

static double monotonic_seconds(void *context) {
    return ((rig *)context)->now;
}

static double utc_seconds(void *context) {
    return 1700000000 + ((rig *)context)->now;
}

time_source rig_time(rig *r) {
    return (time_source){monotonic_seconds, utc_seconds, .context = r};
}

static void submit(void *context, lane where, task *t) {
    rig *r = context;
    r->pool_task_count += where == LANE_POOL;
    bool is_for_disk = where == LANE_STORE || where == LANE_BLOBS;
    task_queue_push(is_for_disk && r->is_disk_stalled ? &r->stalled : &r->tasks, t);
}

void rig_stall_disk(rig *r, bool is_stalled) {
    r->is_disk_stalled = is_stalled;
    for (task *t; !is_stalled && (t = r->stalled.first);) {
        r->stalled.first = t->next;
        task_queue_push(&r->tasks, t);
    }
}

static void keep_line(void *context, log_level level, const char *line) {
    (void)level;
    json_array_append_new(((rig *)context)->log, json_string(line));
}

static void stop_hub(rig *r) {
    if (!r->hub)
        return;
    hub_close(r->hub);
    rig_stall_disk(r, false);
    rig_settle(r);
    assert_true(hub_is_closed(r->hub));
    for (size_t i = 0; i < r->client_count; i++)
        client_leave(&r->clients[i]);
    hub_destroy(r->hub);
}

void rig_limit(rig *r, hub_limits limits) {
    stop_hub(r);
    r->hub = hub_create(&(hub_options){
        .device = r->device,
        .reopen_device = r->more.reopen_device,
        .device_context = r,
        .store = r->more.store,
        .build = r->more.build,
        .webhooks = r->more.webhooks,
        .webhook_count = r->more.webhook_count,
        .executor = r->more.executor.submit ? r->more.executor : (executor){submit, .context = r},
        .time = rig_time(r),
        .limits = limits,
        .log = keep_line,
        .log_context = r,
    });
}

int rig_set_up(void **fixture) {
    fault f;
    rig *r = allocate(1, sizeof *r);
    r->device = device_open(&(device_options){.backend = BACKEND_CPU, .threads = 1}, &f);
    assert_non_null(r->device);
    r->now = 1000;
    r->kept = json_array();
    r->log = rig_keep(r, json_array());
    rig_limit(r, (hub_limits){0});
    *fixture = r;
    return 0;
}

int rig_tear_down(void **fixture) {
    rig *r = *fixture;
    stop_hub(r);
    device_close(r->device);
    json_decref(r->kept);
    free(r);
    return 0;
}

double rig_settle(rig *r) {
    double next;
    do
        next = r->advance_others ? r->advance_others(r->others) : hub_advance(r->hub);
    while (task_queue_drain(&r->tasks) > 0);
    return next;
}

void rig_wait(rig *r, double seconds) {
    double end = r->now + seconds;
    double next;
    while ((next = rig_settle(r)) < end) {
        assert_true(next > r->now);
        r->now = next;
    }
    r->now = end;
    rig_settle(r);
}

bool rig_run_task(rig *r) {
    task *t = r->tasks.first;
    if (!t)
        return false;
    r->tasks.first = t->next;
    t->run(t);
    t->finish(t);
    return true;
}

// Documents

json_t *rig_keep(rig *r, json_t *tree) {
    assert_non_null(tree);
    json_array_append_new(r->kept, tree);
    return tree;
}

__attribute__((format(printf, 2, 0))) static json_t *parse(rig *r, const char *format,
                                                           va_list arguments) {
    char text[4096];
    size_t length = (size_t)vsnprintf(text, sizeof text, format, arguments);
    assert_true(length < sizeof text);
    fault f;
    json_t *tree = document_read(&(document_source){"test.yaml", text, length}, &f);
    if (!tree)
        fail_msg("%s in %s", f.message, text);
    return rig_keep(r, tree);
}

json_t *rig_parse(rig *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *tree = parse(r, format, arguments);
    va_end(arguments);
    return tree;
}

scene *rig_scene(rig *r, const char *text) {
    fault f;
    scene *made = scene_create(rig_parse(r, "%s", text), &(scene_options){0}, &f);
    if (!made)
        fail_msg("%s", f.message);
    return made;
}

json_t *at(const json_t *tree, const char *path) {
    while (*path) {
        size_t length = strcspn(path, ".");
        tree = json_is_array(tree) ? json_array_get(tree, strtoul(path, NULL, 10))
                                   : json_object_getn(tree, path, length);
        path += length + (path[length] == '.');
    }
    return (json_t *)tree;
}

double number_at(const json_t *tree, const char *path) {
    if (!json_is_number(at(tree, path)))
        fail_msg("there is no number at %s", path);
    return json_number_value(at(tree, path));
}

static bool holds(const json_t *tree, const json_t *expected) {
    if (json_is_number(tree) && json_is_number(expected))
        return json_number_value(tree) == json_number_value(expected);
    if (!tree || json_typeof(tree) != json_typeof(expected))
        return false;
    if (json_is_string(tree))
        return json_equal(tree, expected);
    bool is_held = json_array_size(tree) == json_array_size(expected);
    for (size_t i = 0; i < json_array_size(expected); i++)
        is_held = is_held && holds(json_array_get(tree, i), json_array_get(expected, i));
    const char *key;
    const json_t *value;
    TREE_FOR_EACH(expected, key, value) {
        is_held = is_held && holds(json_object_get(tree, key), value);
    }
    return is_held;
}

static void fail_to_match(const json_t *tree, const json_t *expected, const char *file, int line) {
    fputs("expected ", stderr);
    json_dumpf(expected, stderr, JSON_ENCODE_ANY);
    fputs("\nbut got  ", stderr);
    json_dumpf(tree, stderr, JSON_ENCODE_ANY);
    fputs("\n", stderr);
    _fail(file, line);
}

void check_holds(const json_t *tree, const json_t *expected, const char *file, int line) {
    if (!holds(tree, expected))
        fail_to_match(tree, expected, file, line);
}

void check_refused(rig *r, const json_t *body, const char *code, const char *words,
                   const char *file, int line) {
    check_holds(body, rig_parse(r, "{ok: false, error: {code: %s}}", code), file, line);
    if (!strstr(json_string_value(at(body, "error.message")), words))
        fail_to_match(body, rig_keep(r, json_string(words)), file, line);
}

// Requests

static void fill_ticket(void *context, const json_t *body, const fault *f) {
    ticket *t = context;
    assert_null(t->body);
    assert_int_equal(f != NULL, json_is_false(at(body, "ok")));
    t->body = json_incref((json_t *)body);
}

responder rig_responder(ticket *t) {
    *t = (ticket){0};
    return (responder){fill_ticket, t};
}

static json_t *await(rig *r, ticket *t) {
    rig_settle(r);
    return rig_keep(r, t->body);
}

json_t *rig_create_as(rig *r, const caller *who, const char *name, const char *text,
                      world_options options) {
    ticket t;
    hub_create_world(r->hub, who, name, rig_scene(r, text), &options, rig_responder(&t));
    return await(r, &t);
}

void rig_create(rig *r, const char *text) {
    assert_holds(r, rig_create_as(r, &admin, "w", text, (world_options){.paused = true}),
                 "{world: w, tick: 0}");
    r->pool_task_count = 0;
}

void rig_post(rig *r, const caller *who, const json_t *request, ticket *t) {
    hub_command(r->hub, who, "w", request, rig_responder(t));
}

json_t *rig_send(rig *r, const caller *who, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *request = parse(r, format, arguments);
    va_end(arguments);
    ticket t;
    rig_post(r, who, request, &t);
    return await(r, &t);
}

void rig_step(rig *r, int ticks) {
    assert_ok(r, rig_send(r, &admin, "{op: step, ticks: %d}", ticks));
}

json_t *rig_describe(rig *r, const char *name) {
    ticket t;
    hub_describe_world(r->hub, &admin, name, rig_responder(&t));
    return await(r, &t);
}

const char *rig_hash(rig *r) {
    const char *hash = json_string_value(at(rig_describe(r, "w"), "hash"));
    assert_non_null(hash);
    return hash;
}

json_t *rig_events(rig *r, uint64_t after) {
    fault f;
    return rig_keep(r, hub_events(r->hub, &viewer, "w", after, &f));
}

double rig_ink(rig *r) {
    return number_at(rig_send(r, &viewer, "{op: sample, at: [[0.5, 0.5]]}"), "values.0");
}

world *rig_world(rig *r) {
    fault f;
    world *w = hub_reach(r->hub, NULL, "w", &f);
    assert_non_null(w);
    return w;
}

// Clients

static void count_wake(void *context) {
    ((client *)context)->wake_count++;
}

client *rig_attach(rig *r, peer_options options, const char *subscription) {
    assert_true(r->client_count < COUNT_OF(r->clients));
    client *c = &r->clients[r->client_count++];
    *c = (client){.rig = r};
    options.subscription = subscription ? rig_parse(r, "%s", subscription) : NULL;
    options.wake = count_wake;
    options.context = c;
    fault f;
    c->peer = peer_attach(r->hub, "w", &options, &f);
    if (!c->peer)
        fail_msg("%s", f.message);
    return c;
}

client *rig_join(rig *r, const caller *who, const char *subscription) {
    client *c = rig_attach(r, (peer_options){.caller = who, .format = WIRE_JSON}, subscription);
    message_release(peer_take(c->peer));
    rig_settle(r);
    return c;
}

void client_send(client *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    peer_receive(c->peer, parse(c->rig, format, arguments));
    va_end(arguments);
    rig_settle(c->rig);
}

static json_t *expand_values(const json_t *header, const msgpack_object_bin *data) {
    size_t bytes = (size_t)number_at(header, "bytes");
    bool is_wide = strcmp(json_string_value(at(header, "dtype")), "<i4") == 0;
    void *elements = allocate(bytes + 1, 1);
    assert_int_equal(ZSTD_getFrameContentSize(data->ptr, data->size), bytes);
    assert_int_equal(ZSTD_decompress(elements, bytes, data->ptr, data->size), bytes);
    double scale = number_at(header, "scale");
    json_t *values = json_array();
    for (size_t i = 0; i < bytes / (is_wide ? sizeof(int32_t) : sizeof(int16_t)); i++) {
        int32_t steps = is_wide ? ((int32_t *)elements)[i] : ((int16_t *)elements)[i];
        json_array_append_new(values, json_real(scale * steps));
    }
    free(elements);
    return values;
}

static json_t *read_bytes(wire_format format, const void *bytes, size_t size) {
    fault f;
    json_t *tree = wire_read(format, bytes, size, &f);
    if (!tree)
        fail_msg("%s", f.message);
    return tree;
}

// A tree holds no binary data, so a frame's last member is read apart from the rest.
static json_t *read_binary(client *c, const message *m) {
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    assert_int_equal(msgpack_unpack_next(&unpacked, (const char *)m->bytes, m->size, NULL),
                     MSGPACK_UNPACK_SUCCESS);
    msgpack_object_map *map = &unpacked.data.via.map;
    const msgpack_object *last = &map->ptr[map->size - 1].val;
    bool is_frame = last->type == MSGPACK_OBJECT_BIN;
    map->size -= is_frame;

    msgpack_sbuffer rest;
    msgpack_packer packer;
    msgpack_sbuffer_init(&rest);
    msgpack_packer_init(&packer, &rest, msgpack_sbuffer_write);
    msgpack_pack_object(&packer, unpacked.data);
    json_t *tree = read_bytes(WIRE_MSGPACK, rest.data, rest.size);
    if (is_frame) {
        json_object_set_new(tree, "size", json_integer((json_int_t)m->size));
        if (at(tree, "dtype"))
            json_object_set_new(tree, "values", expand_values(tree, &last->via.bin));
        c->last_frame = m;
        c->last_data = (const uint8_t *)last->via.bin.ptr;
        c->last_data_size = last->via.bin.size;
    }
    msgpack_sbuffer_destroy(&rest);
    msgpack_unpacked_destroy(&unpacked);
    return tree;
}

json_t *client_parse(client *c, const message *m) {
    memset(m->bytes - MESSAGE_HEADROOM, 0xff, MESSAGE_HEADROOM);
    if (!m->is_text)
        return read_binary(c, m);
    if (m->bytes[0] == '{')
        return read_bytes(WIRE_JSON, m->bytes, m->size);
    return json_stringn((const char *)m->bytes, m->size);
}

static message *client_take(client *c) {
    ping asked;
    while (peer_take_ping(c->peer, &asked))
        peer_receive_pong(c->peer, asked.serial);
    return peer_take(c->peer);
}

json_t *client_read(client *c, const char *type) {
    json_t *found = rig_keep(c->rig, json_array());
    message *m;
    while ((m = client_take(c))) {
        json_t *tree = client_parse(c, m);
        const char *its_type = json_string_value(at(tree, "type"));
        if (!type || strcmp(type, its_type ? its_type : "reply") == 0)
            json_array_append(found, tree);
        json_decref(tree);
        message_release(m);
    }
    return found;
}

void client_leave(client *c) {
    peer_detach(c->peer);
    c->peer = NULL;
}
