#include "server/core/parcel.h"

message *parcel_message(parcel *p, encoding wanted) {
    if (!p->encoded[wanted]) {
        json_t *document = parcel_document(p);
        p->encoded[wanted] = message_encode(document, wanted);
        json_decref(document);
    }
    return p->encoded[wanted];
}

json_t *parcel_document(const parcel *p) {
    if (p->document)
        return json_incref(p->document);
    const message *text = p->encoded[ENCODING_JSON];
    CHECK(text);
    fault f;
    json_t *document = wire_read(WIRE_JSON, text->bytes, text->size, &f);
    CHECK(document);
    return document;
}

void parcel_compact(parcel *p) {
    parcel_message(p, ENCODING_JSON);
    json_decref(p->document);
    p->document = NULL;
}

void parcel_clear(parcel *p) {
    json_decref(p->document);
    for (int e = 0; e < ENCODING_COUNT; e++)
        message_release(p->encoded[e]);
    *p = (parcel){0};
}
