// The route table, which drives dispatch, access and the OpenAPI document.
#pragma once

#include "protocol/schema.h"

struct exchange;

typedef enum route_access {
    ACCESS_PUBLIC,  // Holds nothing of any world, so it needs no caller.
    ACCESS_CALLER,  // Whoever may view some world.
    ACCESS_WORLD,   // The world exists and the caller may view it. Core checks the rest.
    ACCESS_MANAGER, // May create and delete worlds.
} route_access;

typedef enum route_body {
    BODY_NONE,
    BODY_SCENE,
    BODY_COMMANDS,
    BODY_ARGUMENTS, // Of the op that the path names.
} route_body;

// Which member of a cluster runs a route.
typedef enum route_site {
    SITE_FRONT,
    SITE_NODE,
    SITE_EITHER, // The front, which may forward it.
} route_site;

typedef struct route {
    const char *method;
    const char *pattern; // `{world}`, and at most one other `{name}`, each match within a segment.
    route_access access;
    void (*handle)(struct exchange *x);
    const char *operation; // Its name in OpenAPI, or NULL. Each op has its own.
    const char *summary;
    const char *content_type;       // Of a success. NULL is JSON.
    const char *other_content_type; // That a caller may ask for instead, or NULL.
    const schema *query;
    route_body body;
    size_t max_body_bytes;
    bool is_websocket;
    route_site site;
    // Whether the other `{name}` stands for something. NULL takes any.
    bool (*knows)(const char *name);
} route;

extern const route route_table[];
extern const size_t route_count;

enum {
    ROUTE_NAME_SIZE = 128
};

typedef struct route_match {
    const route *route;
    char world[ROUTE_NAME_SIZE];
    char name[ROUTE_NAME_SIZE];
    char allowed[64]; // The methods that the path takes.
} route_match;

// HEAD takes the route of GET, and OPTIONS has one for every path.
bool route_find(const char *method, const char *path, route_match *match, fault *f);
bool route_fail_not_found(const char *path, fault *f);

// Identifies the exchange's caller, and checks the access that its route needs.
bool route_admit(struct exchange *x, fault *f);
