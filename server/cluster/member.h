// What the parts of this library share: one process's place in the cluster.
#pragma once

#include "server/cluster/directory.h"
#include "server/cluster/layout.h"
#include "server/cluster/outbox.h"

typedef struct member {
    cluster cluster;
    const char *const *webhooks;
    size_t webhook_count;

    // There are three, so that frames do not delay a lease, and checkpoints delay neither.
    natsConnection *for_letters;
    natsConnection *for_records;
    natsConnection *for_blobs;

    inbox inbox;
    outbox *outbox;
    directory directory;
    feed *directory_feed;
    feed *event_feed;

    tenure *tenure; // The present one, if any.
    monitor monitor;
    size_t tenure_count; // With those that have ended, but are not yet gone.
} member;
