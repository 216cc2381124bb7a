// A cluster on NATS and JetStream. docs/cluster-storage.md has what it keeps there.
#pragma once

#include "server/core/remote/cluster.h"

// Only `urls` is needed. The webhooks' names outlive the cluster.
typedef struct nats_options {
    const char *urls;
    const char *credentials;
    const char *authority;
    const char *certificate;
    const char *key;
    const char *const *webhooks;
    size_t webhook_count;
} nats_options;

// Blocks until it is connected, its streams exist, and the directory and recent events are read
// (they reach the listener at the first poll).
cluster *nats_cluster_open(const nats_options *options, fault *f);
// Waits briefly until queued letters are sent and an ended tenure's lease is given up. Bounded even
// if NATS is away. Accepts NULL.
void nats_cluster_close(cluster *c);
