// A member's copy of the bucket. Any thread may use it.
#pragma once

#include "server/cluster/inbox.h"
#include "server/cluster/tail.h"

typedef struct directory {
    inbox *inbox;
    monitor monitor;
    json_t *entries; // {KEY: {"revision", "value", "since", "seen"}}, the last two being times.
    json_t *markers; // Those of deleted keys, without a value, oldest first.
    json_t *changes; // {KEY: value or null}, since the last delivery.
} directory;

void directory_init(directory *d, inbox *in);
void directory_clear(directory *d);
tail_reader directory_reader(directory *d);
// A node's newest {"room", "turn"}, ahead of its lease.
void directory_take_room(directory *d, const char *key, const char *text, size_t size);

// Brings the cluster's `nodes` and `worlds` up to date. On the loop thread.
void directory_deliver(directory *d, cluster *c, const cluster_listener *listener);

bool directory_has(directory *d, const char *key);
// {KEY: {"revision", "value"}}: those with that prefix that have not changed for so long.
json_t *directory_list(directory *d, const char *prefix, double seconds);
// {KEY: {"revision"}}: the markers that every member has seen, or will not miss. Each comes once.
json_t *directory_take_stale_markers(directory *d);
