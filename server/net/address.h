// The addresses that an operator types: HOST:PORT to listen on, and http or https URLs.
#pragma once

#include "protocol/fault.h"

enum {
    HOST_SIZE = 256,
    ORIGIN_SIZE = HOST_SIZE + 24,
    URL_SIZE = ORIGIN_SIZE + 256,
};

typedef struct authority {
    char host[HOST_SIZE]; // In lower case. An IPv6 address is without its brackets.
    int port;             // Negative if there was none.
} authority;

// Reads `HOST`, `HOST:PORT`, `[IPV6]` or `[IPV6]:PORT`.
bool authority_parse(const char *text, size_t length, authority *parsed);
// The same for --listen, which needs a port.
bool authority_parse_listen(const char *text, authority *parsed, fault *f);

bool host_is_address(const char *host);
// True for `localhost` too.
bool host_is_loopback(const char *host);

typedef struct web_url {
    authority authority;      // With the scheme's port if it named none.
    char origin[ORIGIN_SIZE]; // As a browser would send it.
    char text[URL_SIZE];      // The origin and the path, without a final slash.
} web_url;

// Reads an http or https URL without a query. The error starts with `label`.
bool web_url_parse(const char *text, const char *label, web_url *parsed, fault *f);
// Where a browser on this machine reaches a listener, which may be on every interface.
web_url web_url_of_listener(const authority *listening, bool is_secure);
