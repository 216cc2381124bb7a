#include "server/core/reply.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/commands.h"

struct reply {
    responder responder;
    bool is_array;
    json_t *parts;
    size_t unfilled; // With one more until `reply_end`.
    fault failure;   // The first.
    size_t failed_index;
};

static json_t *start_part(const json_t *id) {
    return json_pack("{s:O*}", "id", id);
}

json_t *reply_describe_fault(const fault *f) {
    json_t *error = json_pack("{s:s, s:s}", "code", status_code(f->status), "message", f->message);
    if (f->path[0])
        json_object_set_new(error, "path", json_string(f->path));
    return error;
}

static void mark_failed(json_t *part, const fault *f) {
    json_object_set_new(part, "ok", json_false());
    json_object_set_new(part, "error", reply_describe_fault(f));
}

void reply_refuse(responder r, const json_t *id, const fault *f) {
    json_t *body = start_part(id);
    mark_failed(body, f);
    r.respond(r.context, body, f);
    json_decref(body);
}

void reply_overrule(responder r, const json_t *body, const fault *f) {
    const json_t *parts = json_object_get(body, "replies");
    json_t *failure = start_part(json_object_get(body, "id"));
    mark_failed(failure, f);
    if (parts)
        json_object_update_new(failure, json_pack("{s:i, s:[]}", "index", 0, "replies"));
    for (size_t i = 0; i < json_array_size(parts); i++) {
        json_t *part = start_part(json_object_get(json_array_get(parts, i), "id"));
        mark_failed(part, f);
        json_array_append_new(json_object_get(failure, "replies"), part);
    }
    r.respond(r.context, failure, f);
    json_decref(failure);
}

reply *reply_begin(const json_t *request, responder r) {
    reply *begun = allocate(1, sizeof *begun);
    begun->responder = r;
    begun->is_array = json_is_array(request);
    begun->parts = json_array();
    size_t count = begun->is_array ? json_array_size(request) : 1;
    for (size_t i = 0; i < count; i++) {
        const json_t *message = begun->is_array ? json_array_get(request, i) : request;
        json_array_append_new(begun->parts, start_part(command_id(message)));
    }
    begun->unfilled = count + 1;
    return begun;
}

responder *reply_responder(reply *r) {
    return &r->responder;
}

bool reply_has_failed(const reply *r) {
    return r->failure.status != STATUS_OK;
}

bool reply_is_asked(const json_t *request) {
    for (size_t i = 0; i < json_array_size(request); i++)
        if (command_id(json_array_get(request, i)))
            return true;
    return command_id(request) != NULL;
}

static json_t *gather(const reply *r) {
    if (!r->is_array)
        return json_incref(json_array_get(r->parts, 0));
    json_t *body = json_object();
    if (r->failure.status == STATUS_OK) {
        const json_t *last = json_array_get(r->parts, json_array_size(r->parts) - 1);
        json_object_set_new(body, "ok", json_true());
        json_object_set(body, "tick", json_object_get(last, "tick"));
    } else {
        mark_failed(body, &r->failure);
        json_object_set_new(body, "index", json_integer((json_int_t)r->failed_index));
    }
    json_object_set(body, "replies", r->parts);
    return body;
}

void reply_end(reply *r) {
    if (--r->unfilled > 0)
        return;
    json_t *body = gather(r);
    r->responder.respond(r->responder.context, body,
                         r->failure.status == STATUS_OK ? NULL : &r->failure);
    json_decref(body);
    json_decref(r->parts);
    free(r);
}

void reply_succeed(reply_slot slot, uint64_t tick, json_t *more) {
    json_t *part = json_array_get(slot.reply->parts, slot.index);
    json_object_set_new(part, "ok", json_true());
    json_object_set_new(part, "tick", json_integer((json_int_t)tick));
    if (more)
        json_object_update_new(part, more);
    reply_end(slot.reply);
}

void reply_fail(reply_slot slot, const fault *f) {
    reply *r = slot.reply;
    if (r->failure.status == STATUS_OK) {
        r->failure = *f;
        r->failed_index = slot.index;
    }
    mark_failed(json_array_get(r->parts, slot.index), f);
    reply_end(r);
}

void reply_fail_all(reply *r, size_t index, const fault *f) {
    size_t count = json_array_size(r->parts);
    r->failure = *f;
    r->failed_index = index;
    if (r->is_array) {
        fail(&r->failure, f->status, "command %zu of %zu: %s", index + 1, count, f->message);
        memcpy(r->failure.path, f->path, sizeof f->path);
    }
    for (size_t i = 0; i < count; i++)
        mark_failed(json_array_get(r->parts, i), &r->failure);
    r->unfilled -= count;
}

static void ignore(void *context, const json_t *body, const fault *f) {
    (void)context;
    (void)body;
    (void)f;
}

responder reply_ignorer(void) {
    return (responder){.respond = ignore};
}

void reply_refuse_each(responder r, const json_t *request, const fault *f) {
    if (json_array_size(request) == 0) {
        reply_refuse(r, command_id(request), f);
        return;
    }
    reply *answer = reply_begin(request, r);
    reply_fail_all(answer, 0, f);
    reply_end(answer);
}
