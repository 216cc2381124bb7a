// A cluster in memory, on a rig's clock: fronts and nodes that share a store and a directory, and
// whose letters a test may lose. The rig's own hub becomes its first front.
#pragma once

#include "server/core/remote/cluster.h"
#include "tests/core/fake_store.h"
#include "tests/core/rig.h"

enum {
    MOST_MEMBERS = 8
};

typedef struct fake_member {
    cluster base;
    struct fake_cluster *all;
    hub *hub; // NULL once it has gone.
    json_t *topics;
    bool is_cut_off; // No letter comes or goes.
    bool is_lagging; // Letters to it wait.
    json_t *delayed;
    size_t sent_count;
    size_t sent_bytes;

    tenure tenure; // These are a node's.
    data_store store;
} fake_member;

typedef struct fake_cluster {
    rig *rig;
    fake_store *stored;
    json_t *nodes;
    json_t *worlds;
    json_t *letters; // Each is [topic, bytes].
    json_t *changed_worlds;
    fake_member members[MOST_MEMBERS];
    size_t member_count;
    int tenure_count;
    double loss; // The share of letters that each receiver misses.
    double
        garbling; // The share that arrive with a member missing or of another type, or cut short.
    const char *lost_topic;   // Letters are lost if this is the last name of their topic.
    size_t most_queued_bytes; // A letter is dropped if so many are on their way. Zero is no limit.
    size_t queued_bytes;
    bool refuses_releases;
    size_t claim_count;
    uint64_t random;
} fake_cluster;

fake_cluster *fake_cluster_create(rig *r);
void fake_cluster_destroy(fake_cluster *all);

fake_member *fake_cluster_add_front(fake_cluster *all);
// It answers a question with {"node": ID}, and with the question's own body.
fake_member *fake_cluster_add_node(fake_cluster *all);
void fake_node_create(fake_member *node, const char *name, const char *text, bool is_paused);
// As the others do when it has been silent for too long.
void fake_node_revoke(fake_member *node);
// The world "w", wherever it is, and its node.
world *fake_cluster_world(fake_cluster *all);
fake_member *fake_cluster_owner(fake_cluster *all);

// From 0 up to 1.
double fake_cluster_random(fake_cluster *all);
