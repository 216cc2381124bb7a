#include "server/net/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

enum {
    MAX_PORT = 65535
};

static bool parse_port(const char *digits, const char *end, int *port) {
    *port = 0;
    for (const char *c = digits; c < end; c++) {
        if (!isdigit((unsigned char)*c))
            return false;
        *port = *port * 10 + (*c - '0');
        if (*port > MAX_PORT)
            return false;
    }
    return digits < end;
}

bool authority_parse(const char *text, size_t length, authority *parsed) {
    const char *end = text + length;
    bool is_ipv6 = length > 0 && text[0] == '[';
    const char *host = text + is_ipv6;
    const char *host_end = memchr(text, is_ipv6 ? ']' : ':', length);
    if (!host_end && is_ipv6)
        return false;
    size_t host_length = (size_t)((host_end ? host_end : end) - host);
    if (host_length == 0 || host_length >= HOST_SIZE)
        return false;

    *parsed = (authority){.port = -1};
    for (size_t i = 0; i < host_length; i++)
        parsed->host[i] = (char)tolower((unsigned char)host[i]);
    struct in6_addr address;
    if (is_ipv6 ? inet_pton(AF_INET6, parsed->host, &address) != 1
                : strspn(parsed->host, LETTERS_AND_DIGITS "._-") != host_length)
        return false;

    const char *rest = host + host_length + is_ipv6;
    return rest == end || (*rest == ':' && parse_port(rest + 1, end, &parsed->port));
}

bool authority_parse_listen(const char *text, authority *parsed, fault *f) {
    if (authority_parse(text, strlen(text), parsed) && parsed->port >= 0)
        return true;
    return fail(f, STATUS_INVALID_ARGUMENT,
                "--listen takes HOST:PORT with a port from 0 to %d, such as 127.0.0.1:8080, "
                "0.0.0.0:8080 or [::1]:8080, not %s",
                MAX_PORT, text_quote(text).text);
}

bool host_is_address(const char *host) {
    struct in6_addr address;
    return inet_pton(AF_INET, host, &address) == 1 || inet_pton(AF_INET6, host, &address) == 1;
}

bool host_is_loopback(const char *host) {
    struct in_addr ipv4;
    struct in6_addr ipv6;
    if (inet_pton(AF_INET, host, &ipv4) == 1)
        return ntohl(ipv4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    if (inet_pton(AF_INET6, host, &ipv6) == 1)
        return IN6_IS_ADDR_LOOPBACK(&ipv6);
    return strcmp(host, "localhost") == 0;
}

static web_url compose_url(bool is_secure, const authority *at, const char *path, size_t length) {
    web_url url = {.authority = *at};
    int usual_port = is_secure ? 443 : 80;
    char port[16] = "";
    if (at->port < 0)
        url.authority.port = usual_port;
    else if (at->port != usual_port)
        snprintf(port, sizeof port, ":%d", (uint16_t)at->port);

    bool is_ipv6 = strchr(at->host, ':');
    snprintf(url.origin, sizeof url.origin, "%s://%s%s%s%.6s", is_secure ? "https" : "http",
             is_ipv6 ? "[" : "", at->host, is_ipv6 ? "]" : "", port);
    snprintf(url.text, sizeof url.text, "%s%.*s", url.origin, (int)length, path);
    return url;
}

bool web_url_parse(const char *text, const char *label, web_url *parsed, fault *f) {
    bool is_secure = strncasecmp(text, "https://", strlen("https://")) == 0;
    if (is_secure || strncasecmp(text, "http://", strlen("http://")) == 0) {
        const char *start = strstr(text, "//") + 2;
        const char *path = start + strcspn(start, "/");
        size_t path_length = strspn(path, LETTERS_AND_DIGITS "/._~%+@-");
        authority at;
        if (path[path_length] == '\0' && path_length < URL_SIZE - ORIGIN_SIZE &&
            authority_parse(start, (size_t)(path - start), &at)) {
            while (path_length > 0 && path[path_length - 1] == '/')
                path_length--;
            *parsed = compose_url(is_secure, &at, path, path_length);
            return true;
        }
    }
    return fail(f, STATUS_INVALID_ARGUMENT, "%s takes a URL such as https://example.com, not %s",
                label, text_quote(text).text);
}

web_url web_url_of_listener(const authority *listening, bool is_secure) {
    authority reachable = *listening;
    if (strcmp(listening->host, "0.0.0.0") == 0)
        snprintf(reachable.host, sizeof reachable.host, "127.0.0.1");
    else if (strcmp(listening->host, "::") == 0)
        snprintf(reachable.host, sizeof reachable.host, "::1");
    return compose_url(is_secure, &reachable, "", 0);
}
