// The least of a WebSocket client, on loopback. Of each message it keeps only the start.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    OPCODE_BINARY = 2,
    OPCODE_PING = 9,
    OPCODE_PONG = 10,
    LETTER_KEPT_BYTES = 256,
};

// One WebSocket frame.
typedef struct letter {
    int opcode;
    size_t size;
    uint8_t start[LETTER_KEPT_BYTES];
} letter;

typedef struct client {
    int socket;
    int line_ends; // In a row, of the handshake's response, which two of them end.
    uint8_t header[10];
    size_t header_size;
    size_t received; // Of the letter.
    letter incoming;
} client;

typedef void letter_reader(void *context, const letter *received);

// `path` is NULL for a socket whose bytes are only thrown away. `buffer_bytes` may be zero.
bool client_connect(client *c, int port, const char *path, int buffer_bytes);
// The same from the nth address of loopback, since callers of one address share a quota.
bool client_connect_from(client *c, int nth, int port, const char *path, int buffer_bytes);
// Whether the handshake is over.
bool client_is_open(const client *c);
// Returns false once the socket has closed. `read` is NULL if the path was.
bool client_receive(client *c, size_t most_bytes, letter_reader *read, void *context);
void client_send(const client *c, int opcode, const void *bytes, size_t size);

// The whole number under a key among the start of a MessagePack map, or -1.
int64_t letter_number(const letter *l, const char *key);
// Likewise for one that is written as a double.
double letter_double(const letter *l, const char *key);
