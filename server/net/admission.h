// Turns what a request presents into a caller: its token or the anonymous role, and its player.
// What that caller may then do is core's to decide.
#pragma once

#include "server/core/token.h"
#include "server/net/address.h"
#include "server/net/remote.h"
#include "server/net/tls.h"

enum {
    GUEST_MIN_LENGTH = 16,
    GUEST_SIZE = 65,
};

typedef struct access_policy {
    token_secret secret;
    role anonymous;
    bool refuses_demo;  // The operator has chosen that role.
    authority listen;   // As the operator wrote it, with the real port.
    bool is_loopback;   // Only this machine can reach the listener.
    web_url public_url; // Its text is empty if there is none.
    const web_url *origins;
    size_t origin_count;
    tls_files tls;
    proxy_list proxies;
    // Zero stands for the default of each.
    size_t max_connections;
    size_t max_address_connections;
} access_policy;

// Each is NULL if the request did not have it.
typedef struct credentials {
    const char *authorization;
    const char *query_token;
    const char *guest;
    const char *origin;
    const char *host;
    const char *address; // NULL for this machine, too.
    bool is_session;     // A WebSocket, whose `hello` can hand out a new guest secret.
} credentials;

typedef struct visitor {
    caller caller;
    char guest[GUEST_SIZE]; // The secret behind a guest's id, if the caller has one.
} visitor;

bool admission_identify(const access_policy *policy, const credentials *presented, double now_utc,
                        visitor *admitted, fault *f);

// Whether pages of this origin may read our answers, because the operator named it.
bool admission_lists_origin(const access_policy *policy, const char *origin);
