// Posts each webhook's events to the address that the operator gave it: one at a time, and each
// until it is taken.
#pragma once

#include "server/core/hub.h"
#include "server/net/webhook_key.h"

struct uv_loop_s;

typedef struct webhook_target {
    char name[SCENE_NAME_SIZE];
    const char *url; // It may hold a secret, so it is never shown.
    webhook_key key;
} webhook_target;

// Reads `NAME=URL`, which must outlive the target. It leaves the key alone.
bool webhook_target_parse(const char *text, webhook_target *parsed, fault *f);

typedef struct webhooks webhooks;

// The targets are in the order of the hub's names, and outlive it. Returns NULL if there are none.
webhooks *webhooks_create(struct uv_loop_s *loop, hub *h, const webhook_target *targets,
                          size_t count);
// These two accept NULL. The first starts what is due, and returns when more will be.
double webhooks_advance(webhooks *all);
// What is under way will be sent again by the next server.
void webhooks_close(webhooks *all);
