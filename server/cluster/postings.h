// A tenure's webhooks. It takes the duty of each that no live node has, reads one event ahead, and
// keeps the receiver's place in the webhook's entry.
#pragma once

#include "server/cluster/lease.h"

typedef struct postings postings;

postings *postings_create(lease *l);
// The body of a thread, which ends with the lease.
void *postings_run(void *context);
void postings_destroy(postings *p);

// On the loop thread.
bool postings_next(postings *p, size_t webhook, posting *next);
void postings_note_posted(postings *p, size_t webhook, uint64_t position);
