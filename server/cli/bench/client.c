#include "server/cli/bench/client.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "protocol/fault.h"

enum {
    FINAL_BIT = 0x80,
    MASK_BIT = 0x80,
    SHORT_LENGTH = 126, // These two stand for a length of two bytes, and of eight.
    LONG_LENGTH = 127,
    FIXED_TEXT = 0xa0, // MessagePack's markers.
    FLOAT_64 = 0xcb,
    UINT_8 = 0xcc,
    UINT_64 = 0xcf,
};

bool client_connect(client *c, int port, const char *path, int buffer_bytes) {
    return client_connect_from(c, 0, port, path, buffer_bytes);
}

bool client_connect_from(client *c, int nth, int port, const char *path, int buffer_bytes) {
    *c = (client){.socket = socket(AF_INET, SOCK_STREAM, 0)};
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    struct sockaddr_in own = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK + (uint32_t)nth)};
    if (c->socket < 0 || (nth > 0 && bind(c->socket, (struct sockaddr *)&own, sizeof own) != 0))
        return false;
    setsockopt(c->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (buffer_bytes > 0)
        setsockopt(c->socket, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
    if (connect(c->socket, (struct sockaddr *)&address, sizeof address) != 0)
        return false;
    return !path || dprintf(c->socket,
                            "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\n"
                            "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                            "Sec-WebSocket-Version: 13\r\n\r\n",
                            path, port) > 0;
}

bool client_is_open(const client *c) {
    return c->line_ends == 2;
}

static uint64_t big_endian(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static bool has_header(const client *c) {
    size_t needed = c->header[1] == LONG_LENGTH ? 10 : c->header[1] == SHORT_LENGTH ? 4 : 2;
    return c->header_size >= 2 && c->header_size == needed;
}

// Returns how many of the bytes it has taken.
static size_t take_bytes(client *c, const uint8_t *bytes, size_t size) {
    letter *l = &c->incoming;
    if (!client_is_open(c)) {
        c->line_ends = bytes[0] == '\n' ? c->line_ends + 1 : bytes[0] == '\r' ? c->line_ends : 0;
        return 1;
    }
    if (!has_header(c)) {
        c->header[c->header_size++] = bytes[0];
        l->opcode = c->header[0] & ~FINAL_BIT;
        l->size = c->header_size > 2 ? big_endian(&c->header[2], c->header_size - 2) : c->header[1];
        return 1;
    }
    size_t taken = size < l->size - c->received ? size : l->size - c->received;
    if (c->received < LETTER_KEPT_BYTES) {
        size_t room = LETTER_KEPT_BYTES - c->received;
        memcpy(&l->start[c->received], bytes, taken < room ? taken : room);
    }
    c->received += taken;
    return taken;
}

bool client_receive(client *c, size_t most_bytes, letter_reader *read, void *context) {
    uint8_t bytes[1 << 17];
    ssize_t size =
        recv(c->socket, bytes, most_bytes < sizeof bytes ? most_bytes : sizeof bytes, MSG_DONTWAIT);
    for (ssize_t at = 0; read && at < size;) {
        at += (ssize_t)take_bytes(c, &bytes[at], (size_t)(size - at));
        if (has_header(c) && c->received == c->incoming.size) {
            read(context, &c->incoming);
            c->header_size = c->received = 0;
        }
    }
    return size > 0 || (size < 0 && errno == EAGAIN);
}

// Its mask is zero, which changes nothing.
void client_send(const client *c, int opcode, const void *bytes, size_t size) {
    CHECK(size <= UINT16_MAX);
    uint8_t header[8] = {FINAL_BIT | opcode, MASK_BIT | size};
    if (size >= SHORT_LENGTH)
        memcpy(&header[1], (uint8_t[]){MASK_BIT | SHORT_LENGTH, size >> 8, size & 0xff}, 3);
    struct iovec pieces[] = {{header, size < SHORT_LENGTH ? 6 : 8}, {(void *)bytes, size}};
    sendmsg(c->socket, &(struct msghdr){.msg_iov = pieces, .msg_iovlen = 2}, MSG_NOSIGNAL);
}

static const uint8_t *kept_end(const letter *l) {
    return l->start + (l->size < LETTER_KEPT_BYTES ? l->size : LETTER_KEPT_BYTES);
}

// Returns its first byte, or NULL.
static const uint8_t *find_value(const letter *l, const char *key) {
    char marked[32];
    size_t length = strlen(key) + 1;
    CHECK(length <= sizeof marked);
    marked[0] = (char)(FIXED_TEXT | (length - 1));
    memcpy(&marked[1], key, length - 1);
    const uint8_t *found = memmem(l->start, (size_t)(kept_end(l) - l->start), marked, length);
    return found && found + length < kept_end(l) ? found + length : NULL;
}

double letter_double(const letter *l, const char *key) {
    const uint8_t *value = find_value(l, key);
    double number;
    if (!value || *value != FLOAT_64 || value + sizeof number >= kept_end(l))
        return -1;
    memcpy(&number, &(uint64_t){big_endian(value + 1, sizeof number)}, sizeof number);
    return number;
}

int64_t letter_number(const letter *l, const char *key) {
    const uint8_t *value = find_value(l, key);
    if (!value)
        return -1;
    if (*value < UINT_8 || *value > UINT_64)
        return *value <= INT8_MAX ? *value : -1;
    size_t size = (size_t)1 << (*value - UINT_8);
    return value + size < kept_end(l) ? (int64_t)big_endian(value + 1, size) : -1;
}
