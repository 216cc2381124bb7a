// What the parts of this library share: one process's place in the cluster.
#pragma once

#include "server/cluster/directory.h"
#include "server/cluster/layout.h"
#include "server/cluster/publisher.h"

typedef struct nats_cluster {
    cluster cluster;
    const char *const *webhooks;
    size_t webhook_count;

    // There are three, so that frames do not delay a lease, and checkpoints delay neither.
    natsConnection *for_letters;
    natsConnection *for_records;
    natsConnection *for_blobs;

    inbox inbox;
    publisher *publisher;
    directory directory;
    tail *directory_tail;
    tail *event_tail;

    tenure *tenure; // The present one, if any.
    monitor monitor;
    size_t tenure_count; // With those that have ended, but are not yet gone.
} nats_cluster;
