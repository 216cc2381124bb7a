// A tenure, and the worlds that it holds.
#pragma once

#include "server/cluster/chain.h"
#include "server/cluster/lease.h"

// For how long a commit or a claim tries again, which is long enough for a reconnection.
#define PATIENCE_SECONDS 4

// A claimed name. One thread at a time works on it, except on its blobs.
typedef struct holding {
    LIST_ENTRY(holding) link;
    char name[STORE_NAME_SIZE];
    entry entry;
    json_t *card; // The text of the one in the entry, or NULL.
    chain chain;
    byte_buffer staged; // Its share of the commit under way.
    uint64_t exported;  // The last event that is in all its streams.
    uint64_t queued;    // The last that is in its webhook's.
    uint64_t doubted;   // Up to this one, a copy may be in its stream already.
    bool is_unsent;     // The next has been looked for, and is not.
    json_t *blobs;      // {NAME: [claim, pieces]}, under the tenure's monitor.
} holding;

typedef struct nats_tenure {
    tenure tenure;
    data_store store;
    nats_cluster *cluster;
    lease lease;
    struct postings *postings;
    jetstream for_commits;
    jetstream for_blobs;

    monitor claiming; // Held throughout a claim or a release.
    jetstream for_claims;

    monitor monitor;
    LIST_HEAD(, holding) holdings;
    bool is_ended;
} nats_tenure;

tenure *tenure_begin(cluster *c);
// It is freed later, on its own thread.
void tenure_end(cluster *c, tenure *ended);

nats_tenure *tenure_of_store(data_store *s);
// From within the monitor. Returns NULL if the name is not claimed.
holding *tenure_find(nats_tenure *t, const char *name);
void holding_destroy(holding *h);
