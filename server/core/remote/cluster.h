// What core needs of a cluster: letters between its members, a directory of nodes and worlds, the
// events of them all, and for a node a lease under which to store worlds.
//
// Unless it says otherwise, a call is made on the loop thread and never blocks.
#pragma once

#include <jansson.h>

#include "server/core/hub.h"

// An id is letters and digits, at random.
enum {
    MEMBER_ID_SIZE = 24
};

// The note of a world that the directory shows to every member, as its `card`.
#define CARD_NOTE "card"

typedef enum lease_standing {
    LEASE_HELD,
    LEASE_DOUBTFUL, // Another node may have taken it, so its worlds must not step.
    LEASE_LOST,     // For good. Every call of its store now fails at once.
} lease_standing;

// One life of a node in the cluster, from taking a lease until losing it or giving it up. A world
// is the node's from `claim` until `release`, or the end of the lease.
typedef struct tenure tenure;

struct tenure {
    char id[MEMBER_ID_SIZE]; // No other tenure has had it.

    // Its logs, notes and blobs are those of the claimed worlds. A commit is all or none for each
    // world, and returns once its events and its cards are in the cluster too. It has no
    // `read_notes` or `list_blobs`: `claim` gives both.
    data_store *store;

    lease_standing (*standing)(tenure *t);
    // What the directory is to say of the node, from 0 to 1.
    void (*set_room)(tenure *t, double room);

    // These two block, on LANE_CLAIMS. The first takes a name that no live node has, whether or not
    // it is a world's, and shuts out its last owner. It gives the name's notes, and those of its
    // blobs that were there before that. It fails with `conflict` if another node has the name.
    bool (*claim)(tenure *t, const char *world, note_reader *take_note, blob_lister *take_blob,
                  void *context, fault *f);
    // What is stored stays. After a failure the name is still the node's, to release again.
    bool (*release)(tenure *t, const char *world, fault *f);
};

// What these are given is only lent. They are called from within `poll` alone.
typedef struct cluster_listener {
    void *context;
    // Whole, and in the order in which its sender sent it, whatever the topics. A card or an event
    // that a node stored before it sent the letter comes before it too.
    void (*take_letter)(void *context, const char *topic, const void *bytes, size_t size);
    // The name's place in `worlds` has changed.
    void (*note_world)(void *context, const char *world);
    // Of any world. Positions rise by one, unless events are no longer kept.
    void (*take_event)(void *context, uint64_t position, const json_t *event);
    void (*log)(void *context, log_level level, const char *line);
} cluster_listener;

// The oldest event that a webhook's receiver has not taken.
typedef struct posting {
    uint64_t after;    // The position of the last that it took.
    uint64_t position; // One above that, unless events were lost.
    const char *text;  // JSON. It is lent until the next call.
    size_t size;
} posting;

// An implementation's own struct starts with this one.
typedef struct cluster cluster;

struct cluster {
    // The directory, which changes only in `poll`. A world whose `node` is not among the nodes has
    // no owner, and a name without a `card` is being made into a world, or was one.
    json_t *nodes;  // {ID: {"room"}}: those that hold a lease.
    json_t *worlds; // {NAME: {"node", "card"}}

    // From now on `wake` is called, on any thread, whenever there is something to poll for or a
    // lease's standing has changed. NULL ends that.
    void (*set_waker)(cluster *c, void (*wake)(void *context), void *context);
    void (*poll)(cluster *c, const cluster_listener *listener);
    // Fails with `unavailable` while it is cut off from the rest.
    bool (*check)(cluster *c, fault *f);
    // Figures for monitoring, as a map of numbers.
    json_t *(*measure)(cluster *c);

    size_t most_letter_bytes;
    // A topic is names with dots between them. A letter is copied, and arrives at most once.
    // Returns false if it was dropped here, as an expendable one is long before others.
    bool (*send)(cluster *c, const char *topic, const void *bytes, size_t size, bool is_expendable);
    // It takes effect before any letter that is sent afterwards.
    void (*listen)(cluster *c, const char *topic, bool is_wanted);

    // There is one tenure at a time. It is doubtful until it has its lease.
    tenure *(*begin_tenure)(cluster *c);
    // Gives up its lease and its worlds, and frees it. No call of it may be under way.
    void (*end_tenure)(cluster *c, tenure *t);

    // A webhook, by its place among the node's, is the duty of one tenure at a time. The first
    // returns false if it is another's, or if nothing waits.
    bool (*next_posting)(cluster *c, size_t webhook, posting *next);
    // The receiver has taken all up to that position.
    void (*note_posted)(cluster *c, size_t webhook, uint64_t position);
};
