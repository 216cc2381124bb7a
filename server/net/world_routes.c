#include "server/net/world_routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/net/gallery.h"

void get_world(exchange *x) {
    hub_describe_world(x->service->hub, &x->visitor.caller, x->match.world, exchange_responder(x));
}

static void log_deed(const exchange *x, const char *deed) {
    hub_log(x->service->hub, LOG_INFO, "world %s was %s by %s", x->match.world, deed,
            text_quote(x->visitor.caller.player).text);
}

void delete_world(exchange *x) {
    fault f;
    if (!hub_delete_world(x->service->hub, &x->visitor.caller, x->match.world, &f)) {
        exchange_fail(x, &f);
        return;
    }
    log_deed(x, "deleted");
    hub_acknowledge(x->service->hub, exchange_responder(x));
}

// Creating

typedef struct creation_arguments {
    world_options world;
    char scene[SCENE_NAME_SIZE];
} creation_arguments;

const schema put_world_query = {
    .help = "How a world is created",
    .rows =
        (const schema_row[]){
            {"paused", &bool_value, "Starts it paused",
             .slot = SLOT(creation_arguments, world.paused)},
            {"replace", &bool_value, "Replaces a world of that name",
             .slot = SLOT(creation_arguments, world.replace)},
            {"ttl", NUMBER(0.001, 1e9, "s"), "Deletes it after this long", .absent = "never",
             .slot = SLOT(creation_arguments, world.ttl_seconds)},
            {"scene", &name_value, "A built-in scene, in place of a body", .absent = "the body",
             .slot = SLOT(creation_arguments, scene)},
            {0},
        },
};

// A large scene takes several ticks' time to read, so that happens on the pool.
typedef struct creation {
    task reading;
    exchange *exchange;
    byte_buffer text;
    size_t gallery_index; // Where there is no text.
    load_options loading;
    world_options options;
    scene *description;
    fault fault;
    bool existed;
} creation;

// Joined into one line, a file of YAML is nonsense, or all one comment.
static void mention_lost_line_breaks(const document_source *source, fault *f) {
    const char *text = source->bytes;
    if (source->length == 0 || text[0] == '{' || memchr(text, '\n', source->length))
        return;
    size_t used = strlen(f->message);
    snprintf(f->message + used, sizeof f->message - used,
             " (the body is one line: `curl -d` removes line breaks, so use --data-binary)");
}

static void read_scene(task *t) {
    creation *job = (creation *)t;
    document_source source = {
        .name = "body",
        .bytes = job->text.data ? job->text.data : "",
        .length = job->text.length,
    };
    job->description = scene_load(&source, &job->loading, &job->fault);
    if (!job->description)
        mention_lost_line_breaks(&source, &job->fault);
    byte_buffer_clear(&job->text);
}

static void read_built_in(task *t) {
    creation *job = (creation *)t;
    job->description = gallery_load(job->gallery_index, &job->loading, &job->fault);
    byte_buffer_clear(&job->text);
}

static void answer_creation(void *context, const json_t *body, const fault *f) {
    creation *job = context;
    exchange *x = job->exchange;
    response r = {.status = job->existed ? 200 : 201};
    if (f)
        r.status = status_http(f->status);
    else
        log_deed(x, job->existed ? "replaced" : "created");
    exchange_send_json(x, r, json_incref((json_t *)body));
    free(job);
}

static void create_world(task *t) {
    creation *job = (creation *)t;
    exchange *x = job->exchange;
    if (!job->description) {
        exchange_fail(x, &job->fault);
        free(job);
        return;
    }
    job->existed = hub_check_world(x->service->hub, NULL, x->match.world, &job->fault);
    hub_create_world(x->service->hub, &x->visitor.caller, x->match.world, job->description,
                     &job->options, (responder){.respond = answer_creation, .context = job});
}

static bool find_built_in(const exchange *x, const char *name, size_t *index, fault *f) {
    if (x->body.length > 0)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "give a scene as the body or name one with `scene`, not both");
    return gallery_find(name, "not", index, f);
}

void put_world(exchange *x) {
    creation_arguments given = {0};
    size_t index = 0;
    fault f;
    if (!request_read_query(&x->request, &put_world_query, &given, &f) ||
        (given.scene[0] && !find_built_in(x, given.scene, &index, &f))) {
        exchange_fail(x, &f);
        return;
    }
    creation *job = allocate(1, sizeof *job);
    *job = (creation){
        .reading = {.run = given.scene[0] ? read_built_in : read_scene, .finish = create_world},
        .exchange = x,
        .text = x->body,
        .gallery_index = index,
        .loading.scene = hub_scene_options(x->service->hub),
        .options = given.world,
    };
    x->body = (byte_buffer){0};
    x->service->executor.submit(x->service->executor.context, LANE_POOL, &job->reading);
}

// Commands. The body is JSON whatever its Content-Type, since `curl -d` calls it a form.

static json_t *read_body(const exchange *x, fault *f) {
    return wire_read(WIRE_JSON, x->body.data ? x->body.data : "", x->body.length, f);
}

static json_t *read_op_command(const exchange *x, fault *f) {
    command_op op;
    if (!command_find_op(x->match.name, NULL, &op, f))
        return NULL;
    json_t *arguments = x->body.length > 0 ? read_body(x, f) : json_object();
    if (!arguments)
        return NULL;

    json_t *name = json_string(command_names[op]);
    const json_t *stated = tree_get(arguments, "op");
    if (json_is_object(arguments) && (!stated || json_equal(stated, name))) {
        json_object_set_new(arguments, "op", name);
        return arguments;
    }
    fail(f, STATUS_INVALID_ARGUMENT,
         "the body must be a map of the arguments of `%s`; other commands go to .../commands",
         command_names[op]);
    json_decref(name);
    json_decref(arguments);
    return NULL;
}

static void send_command(exchange *x, json_t *(*read)(const exchange *x, fault *f)) {
    fault f;
    json_t *request = read(x, &f);
    if (request)
        hub_command(x->service->hub, &x->visitor.caller, x->match.world, request,
                    exchange_responder(x));
    else
        exchange_fail(x, &f);
    json_decref(request);
}

void post_commands(exchange *x) {
    send_command(x, read_body);
}

void post_op(exchange *x) {
    send_command(x, read_op_command);
}
