#include "server/net/remote.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/net/address.h"

enum {
    ADDRESS_BITS = 128,
    IPV4_OFFSET = 12, // In bytes, of an address that is mapped.
    SUBSCRIBER_BYTES = 8,
};

static ip_address map_ipv4(struct in_addr ipv4) {
    ip_address mapped = {.s6_addr = {[IPV4_OFFSET - 2] = 0xff, 0xff}};
    memcpy(&mapped.s6_addr[IPV4_OFFSET], &ipv4, sizeof ipv4);
    return mapped;
}

static bool parse_address(const char *start, size_t length, ip_address *parsed) {
    char text[INET6_ADDRSTRLEN] = "";
    if (length >= sizeof text)
        return false;
    memcpy(text, start, length);
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) != 1)
        return inet_pton(AF_INET6, text, parsed) == 1;
    *parsed = map_ipv4(ipv4);
    return true;
}

static bool parse_prefix(const char *digits, bool is_ipv6, int *bits) {
    size_t length = strlen(digits);
    if (length == 0 || length > 3 || strspn(digits, "0123456789") != length)
        return false;
    *bits = (int)strtol(digits, NULL, 10) + (is_ipv6 ? 0 : 8 * IPV4_OFFSET);
    return *bits <= ADDRESS_BITS;
}

bool ip_range_parse(const char *text, const char *label, ip_range *parsed, fault *f) {
    size_t length = strcspn(text, "/");
    parsed->prefix_bits = ADDRESS_BITS;
    if (parse_address(text, length, &parsed->first) &&
        (!text[length] || parse_prefix(&text[length + 1], strchr(text, ':'), &parsed->prefix_bits)))
        return true;
    return fail(f, STATUS_INVALID_ARGUMENT,
                "%s takes an address or a range, such as 127.0.0.1 or 10.0.0.0/8, not %s", label,
                text_quote(text).text);
}

static bool range_has(const ip_range *range, const ip_address *address) {
    for (int bit = 0; bit < range->prefix_bits; bit++)
        if ((range->first.s6_addr[bit / 8] ^ address->s6_addr[bit / 8]) & 0x80 >> bit % 8)
            return false;
    return true;
}

bool proxy_list_has(const proxy_list *proxies, const ip_address *address) {
    for (size_t i = 0; i < proxies->count; i++)
        if (range_has(&proxies->ranges[i], address))
            return true;
    return false;
}

bool remote_of_socket(int socket, ip_address *found) {
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } peer = {.ipv6 = {0}};
    socklen_t length = sizeof peer;
    if (getpeername(socket, &peer.any, &length) != 0)
        return false;
    *found = peer.any.sa_family == AF_INET ? map_ipv4(peer.ipv4.sin_addr) : peer.ipv6.sin6_addr;
    return true;
}

// Some proxies add the port.
static bool parse_hop(const char *start, size_t length, ip_address *parsed) {
    authority with_port;
    return parse_address(start, length, parsed) ||
           (authority_parse(start, length, &with_port) &&
            parse_address(with_port.host, strlen(with_port.host), parsed));
}

static bool is_separator(char c) {
    return c == ',' || c == ' ' || c == '\t';
}

// Each proxy appends its own client, so only the end of the list is not the client's to invent.
ip_address remote_behind(const proxy_list *proxies, ip_address peer, const char *forwarded_for) {
    size_t end = forwarded_for ? strlen(forwarded_for) : 0;
    while (proxy_list_has(proxies, &peer)) {
        while (end > 0 && is_separator(forwarded_for[end - 1]))
            end--;
        size_t start = end;
        while (start > 0 && !is_separator(forwarded_for[start - 1]))
            start--;
        ip_address hop;
        if (start == end || !parse_hop(&forwarded_for[start], end - start, &hop))
            break;
        peer = hop;
        end = start;
    }
    return peer;
}

bool remote_is_loopback(const ip_address *address) {
    return IN6_IS_ADDR_V4MAPPED(address) ? address->s6_addr[IPV4_OFFSET] == IN_LOOPBACKNET
                                         : IN6_IS_ADDR_LOOPBACK(address);
}

remote_name remote_name_of(const ip_address *address) {
    remote_name name;
    if (IN6_IS_ADDR_V4MAPPED(address)) {
        CHECK(inet_ntop(AF_INET, &address->s6_addr[IPV4_OFFSET], name.text, sizeof name.text));
        return name;
    }
    ip_address network = {0};
    memcpy(network.s6_addr, address->s6_addr, SUBSCRIBER_BYTES);
    CHECK(inet_ntop(AF_INET6, &network, name.text, sizeof name.text));
    return name;
}
