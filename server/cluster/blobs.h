// The blobs of a tenure's store. Each piece has a subject, which ends NAME.CLAIM.INDEX, and a name
// starts with its world's. So what an old owner writes or erases late is never a new owner's.
#pragma once

#include "server/cluster/tenure.h"

bool blobs_put(data_store *s, const char *name, const void *bytes, size_t size, fault *f);
bool blobs_get(data_store *s, const char *name, byte_buffer *bytes, fault *f);
void blobs_erase(data_store *s, const char *name);

// These two are for a holding that is not among the tenure's. The first fills in its `blobs`.
bool blobs_list(jetstream *js, holding *h, fault *f);
void blobs_erase_all(jetstream *js, holding *h);
