// What the members of a cluster send each other: a line of JSON, and then any bytes.
#pragma once

#include "server/core/access.h"
#include "server/core/remote/cluster.h"

typedef struct letter {
    json_t *head; // A map with a `type`.
    const char *body;
    size_t size;
} letter;

typedef struct topic {
    char text[128];
} topic;

// Where a member gets what is meant for it alone.
topic topic_of_member(const char *id);
// Where a node sends a part of what it makes of a world, once for all who listen.
topic topic_of_feed(const char *node_id, const char *world_name, const char *part);
topic topic_of_channel(const char *node_id, const char *world_name, size_t place);

#define FEED_NEWS "news"
#define FEED_SUMMARY "summary"
#define FEED_PLAIN "plain"

// Takes the head. Returns false if the letter was dropped.
bool letter_post(cluster *c, const topic *to, letter l, bool is_expendable);
// The body points into the bytes. The caller owns the head, which is NULL if they are no letter.
letter letter_read(const void *bytes, size_t size);

// A member of a map that is text, or "" if it is anything else.
const char *letter_text(const json_t *map, const char *key);
// Likewise one that is a map, or NULL.
json_t *letter_map(const json_t *map, const char *key);
double letter_real(const json_t *map, const char *key);
bool letter_flag(const json_t *map, const char *key);
bool letter_is(const letter *l, const char *type);

// A fault of STATUS_OK is NULL, both ways.
json_t *letter_write_fault(const fault *f);
fault letter_read_fault(const json_t *written);

json_t *letter_write_caller(const caller *who);
// One that cannot be read has no role.
caller letter_read_caller(const json_t *written);
