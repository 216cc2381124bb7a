// A member of a cluster, with all that it has been told.
#pragma once

#include <semaphore.h>

#include "server/cluster/nats_cluster.h"
#include "tests/cluster/broker.h"
#include "tests/test.h"

typedef struct party {
    cluster *cluster;
    tenure *tenure;
    sem_t wakes;
    json_t *letters; // [topic, bytes, how many events had come]
    json_t *events;  // Each with its `position`.
    json_t *noted;   // The names given to `note_world`.
    json_t *notes;   // Of the last claim, by name.
    json_t *blobs;   // Their names.
} party;

// It has the one webhook "hook".
party *party_join(const char *url);
// The same, with a tenure that holds its lease.
party *party_join_as_node(const char *url);
// The same, having claimed that world.
party *party_join_as_owner(const broker *b, const char *world);
void party_leave(party *p);
void party_begin_tenure(party *p);
void party_end_tenure(party *p);

// Polls when it is woken, or after a moment. Fails the test once a wait has taken far too long.
void party_poll(party *p, int *turns, const char *awaited);
#define AWAIT(p, condition)                                                                        \
    for (int turns = 0; !(condition);)                                                             \
    party_poll(p, &turns, #condition)

// Returns once the server knows of it.
void party_listen(party *p, const char *topic);
// What the directory has of a world, or NULL.
const json_t *party_see(const party *p, const char *world, const char *member);
bool party_is_connected(const party *p);
json_int_t party_measure(const party *p, const char *figure);

// Returns the status.
status party_claim(party *p, const char *world);
void party_release(party *p, const char *world);
// Takes the lease of that party's tenure away, as another node would, and waits for nothing.
void party_revoke(const party *p, const broker *b);

store_write write_append(const char *world, store_log log, uint64_t number, const char *text);
store_write write_trim(const char *world, store_log log, uint64_t number);
// NULL erases it.
store_write write_note(const char *world, const char *name, const char *text);
bool party_commit(party *p, store_write *writes, size_t count);
#define TRY_COMMIT(p, ...)                                                                         \
    party_commit(p, (store_write[]){__VA_ARGS__},                                                  \
                 sizeof((store_write[]){__VA_ARGS__}) / sizeof(store_write))
// It is tried again after a failure, as core does.
#define COMMIT(p, ...) AWAIT(p, TRY_COMMIT(p, __VA_ARGS__))

// [[number, bytes], ...]
json_t *party_read_log(party *p, const char *world, store_log log, uint64_t after);

// Text that does not compress, and differs by the seed. The caller frees it.
char *make_noise(size_t length, unsigned seed);
// The expected JSON is written with ' for ".
void assert_json(const json_t *actual, const char *expected);
