// Where a client is: its IP address, by its socket or by the word of a trusted proxy.
#pragma once

#include <netinet/in.h>

#include "server/core/access.h"

// IPv4 addresses are mapped into IPv6.
typedef struct in6_addr ip_address;

typedef struct ip_range {
    ip_address first;
    int prefix_bits;
} ip_range;

typedef struct proxy_list {
    const ip_range *ranges;
    size_t count;
} proxy_list;

typedef struct remote_name {
    char text[CALLER_ADDRESS_SIZE];
} remote_name;

// Reads `10.0.0.0/8`, `fd00::/8`, or one address. The error starts with `label`.
bool ip_range_parse(const char *text, const char *label, ip_range *parsed, fault *f);
bool proxy_list_has(const proxy_list *proxies, const ip_address *address);

// Fails for a socket whose client has gone.
bool remote_of_socket(int socket, ip_address *found);
// Follows X-Forwarded-For, which may be NULL, back from `peer` for as long as proxies are trusted.
ip_address remote_behind(const proxy_list *proxies, ip_address peer, const char *forwarded_for);
bool remote_is_loopback(const ip_address *address);
// One subscriber has a whole /64 of IPv6, so that is what limits count.
remote_name remote_name_of(const ip_address *address);
