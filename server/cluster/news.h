// News is what a member tells all members, among its letters, of what it has just stored. So they
// know of it before they read its next letter, and seldom have to ask JetStream.
//
// It is a line "SEQUENCE SUBJECT", and then the message. A node's room has the sequence 0.
#pragma once

#include "server/cluster/nats_cluster_private.h"

void news_tell(nats_cluster *nc, uint64_t sequence, const char *subject, const void *bytes,
               size_t size);
void news_hear(nats_cluster *nc, const byte_buffer *news);
