// A tenure's lease, and its watch on the leases of others. Any thread may use it.
#pragma once

#include "server/cluster/entries.h"

typedef struct lease {
    nats_cluster *cluster;
    const char *id;
    atomic_bool is_over; // It is lost, or its tenure has ended.
    _Atomic double held_until;

    monitor monitor;
    double room;
    double told_room;
    uint64_t turn; // Counts the changes of room.

    // Only for `lease_keep` and `lease_give_up`.
    jetstream js;
    entry entry;
    double renewed_time;
    json_t *silences; // {KEY: [revision, own renewals since]}
} lease;

void lease_init(lease *l, nats_cluster *nc, const char *id);
void lease_clear(lease *l);

// Takes it and renews it, until it is over.
void lease_keep(lease *l);
void lease_give_up(lease *l);

lease_standing lease_read_standing(const lease *l);
void lease_set_room(lease *l, double room);
// Fails with `unavailable` once it is over.
bool lease_check(const lease *l, fault *f);
// Makes it over. A `cause` is logged.
void lease_end(lease *l, const char *cause);
// Returns false, and at once, if it is over.
bool lease_sleep(lease *l, double until);
