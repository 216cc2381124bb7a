// A reader of the events of every world that a caller may view.
#pragma once

#include "protocol/byte_buffer.h"
#include "server/net/service.h"

typedef struct follower {
    const service *service;
    caller caller;
    uint64_t position; // Of the last event that it has had, or passed over.
} follower;

bool follower_has_news(const follower *reader);
// These append some of what is new, and never much: as records of Server-Sent Events, or as one
// JSON document.
void follower_write_records(follower *reader, byte_buffer *out);
void follower_write_page(follower *reader, byte_buffer *out);
