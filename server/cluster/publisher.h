// Letters on their way out, and changes to what is listened to. Its thread carries them out in
// order, so that no caller waits for NATS.
#pragma once

#include "server/cluster/connection.h"
#include "server/cluster/inbox.h"

typedef struct publisher publisher;

// `receive` gets the messages of the news and of every subject that is listened to. The inbox is
// told when the connection comes and goes.
publisher *publisher_create(natsConnection *c, inbox *in, natsMsgHandler receive, void *context);
// Sends what it can within a second. Afterwards `receive` is not called. Accepts NULL.
void publisher_destroy(publisher *p);

// Returns false if it was dropped.
bool publisher_send(publisher *p, const char *subject, const void *bytes, size_t size,
                    bool is_expendable);
void publisher_listen(publisher *p, const char *subject, bool is_wanted);

bool publisher_is_connected(const publisher *p);
json_t *publisher_measure(publisher *p);
