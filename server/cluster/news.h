// News is what a member tells all members, among its letters, of what it has just stored. So they
// know of it before they read its next letter, and seldom have to ask JetStream.
//
// It is a line "SEQUENCE SUBJECT", and then the message. A node's room has the sequence 0.
#pragma once

#include "server/cluster/member.h"

void news_tell(member *m, uint64_t sequence, const char *subject, const void *bytes, size_t size);
void news_hear(member *m, const byte_buffer *news);
