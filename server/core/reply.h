// The answer to one request, gathered from its commands, some of which finish later.
//
// A single command gets {"id", "ok", "tick"} or {"id", "ok", "error"}. An array gets
// {"ok", "tick", "replies": [...]}, or {"ok", "error", "index", "replies": [...]}.
#pragma once

#include <stdint.h>

#include "server/core/hub.h"

typedef struct reply reply;

// One command's part, to be filled exactly once.
typedef struct reply_slot {
    reply *reply;
    size_t index;
} reply_slot;

reply *reply_begin(const json_t *request, responder r);
// Who gets the answer. It may be changed until `reply_end`.
responder *reply_responder(reply *r);
bool reply_has_failed(const reply *r);
// Whether any of its commands has an `id`. If none has, a socket hears only of a failure.
bool reply_is_asked(const json_t *request);
// Responds, and frees the reply, as soon as every slot is filled too.
void reply_end(reply *r);

// Takes `more`, a map of further members, which may be NULL.
void reply_succeed(reply_slot slot, uint64_t tick, json_t *more);
void reply_fail(reply_slot slot, const fault *f);
// Fills every slot with the failure of the command at `index`.
void reply_fail_all(reply *r, size_t index, const fault *f);

// {"code", "message"}, and `path` if the fault has one.
json_t *reply_describe_fault(const fault *f);
// For a request whose outcome nobody wants.
responder reply_ignorer(void);
// Responds with a failure of the request as a whole. `id` may be NULL.
void reply_refuse(responder r, const json_t *id, const fault *f);
// Responds with a failure of each of the request's commands, as if the first were at fault.
void reply_refuse_each(responder r, const json_t *request, const fault *f);
// Responds with a failure of each of the commands that the body would have acknowledged.
void reply_overrule(responder r, const json_t *body, const fault *f);
