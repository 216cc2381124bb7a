// An encoded message on its way out, shared by everyone who is to receive it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The transport may overwrite this many bytes before `bytes`, on the loop thread.
enum {
    MESSAGE_HEADROOM = 32
};

typedef struct message {
    uint8_t *bytes;
    size_t size;
    bool is_text;
    int references; // Counted on the loop thread only.
} message;

message *message_copy(const void *bytes, size_t size, bool is_text);
message *message_retain(message *m);
// Accepts NULL.
void message_release(message *m);
