// Letters on their way out, and changes to what is listened to. Its thread carries them out in
// order, so that no caller waits for NATS.
#pragma once

#include "server/cluster/connection.h"
#include "server/cluster/inbox.h"

typedef struct outbox outbox;

// `receive` gets the messages of the news and of every subject that is listened to. The inbox is
// told when the connection comes and goes.
outbox *outbox_create(natsConnection *c, inbox *in, natsMsgHandler receive, void *context);
// Sends what it can within a second. Afterwards `receive` is not called. Accepts NULL.
void outbox_destroy(outbox *out);

// Returns false if it was dropped.
bool outbox_send(outbox *out, const char *subject, const void *bytes, size_t size,
                 bool is_expendable);
void outbox_listen(outbox *out, const char *subject, bool is_wanted);

bool outbox_is_connected(const outbox *out);
json_t *outbox_measure(outbox *out);
