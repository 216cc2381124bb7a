// The bucket's entries, as JetStream has them now. Each is a map whose `node` is the tenure that
// holds it, and changes only by compare-and-set.
//
// These fail with `unavailable` when the time allowed is up, or `conflict` when it is another's.
#pragma once

#include "server/cluster/nats_cluster_private.h"

typedef struct entry {
    nats_name key;
    uint64_t revision; // The last that is known of the key, or 0.
} entry;

// Gives its value in `*value`, or NULL if it has none.
bool entry_read(jetstream *js, entry *e, json_t **value, fault *f);
// The same, for one that may be taken: it is nobody's, the holder's, or a node's without a lease.
bool entry_read_vacant(jetstream *js, entry *e, const char *holder, json_t **value, fault *f);
// Replaces that revision, or any later one of the holder's, which a write in doubt may have made.
// With NULL it deletes the key.
bool entry_write(nats_cluster *nc, jetstream *js, entry *e, const char *holder, const json_t *value,
                 fault *f);

// The tenure that a value names, or "".
const char *entry_holder(const json_t *value);
