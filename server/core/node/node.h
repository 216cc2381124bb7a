// A node: a hub whose worlds are those of a cluster that it has claimed, under one tenure. Its only
// clients are fronts. When its lease is lost it is closed, and another takes its place.
#pragma once

#include "server/core/remote/letter.h"

// What a front has asked, to be answered exactly once.
typedef struct question question;

// Gets each question whose world is here, or whose name has been claimed for it. The letter, which
// has the `world` and the `question`, is only lent.
typedef struct examiner {
    void (*ask)(void *context, question *q, const letter *l);
    void *context;
} examiner;

// `options` has no store. The hub needs no opening.
hub *node_create(const hub_options *options, cluster *c, examiner asked);
// Destroys one that has closed, and returns another on its device. Destroying one ends its tenure.
hub *node_renew(hub *old);
bool node_has_lost_lease(const hub *h);
// That of its tenure.
const char *node_id(const hub *h);

void node_take_letter(hub *h, const letter *l);

// Takes the answer and the body.
void question_answer(question *q, json_t *answer, byte_buffer body);
void question_fail(question *q, const fault *f);
