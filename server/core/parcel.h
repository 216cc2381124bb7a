// A document for several peers, encoded at most once in each way that one of them needs.
#pragma once

#include "protocol/wire.h"
#include "server/core/message.h"

typedef enum encoding {
    ENCODING_MSGPACK,
    ENCODING_JSON,
    ENCODING_EVENT_STREAM,
    ENCODING_COUNT,
} encoding;

// Start with `{.document = ...}`, which it owns.
typedef struct parcel {
    json_t *document;
    message *encoded[ENCODING_COUNT];
} parcel;

// The parcel keeps its reference.
message *parcel_message(parcel *p, encoding wanted);
// Returns a new reference.
json_t *parcel_document(const parcel *p);
// Keeps the document as JSON text only, which is a tenth of the size of its tree.
void parcel_compact(parcel *p);
void parcel_clear(parcel *p);

message *message_encode(const json_t *document, encoding wanted);
// May be called on any thread.
message *message_encode_frame(const json_t *header, const void *data, size_t size);
