// The logs and notes of a tenure's store.
#pragma once

#include "server/cluster/tenure.h"

bool commits_write(data_store *s, const store_write *first, fault *f);
bool commits_read_log(data_store *s, const char *world, store_log log, uint64_t after,
                      record_reader *take, void *context, fault *f);

// Finishes all that is owed for these worlds: their drafts, their events and their cards. It fails
// with `conflict` if one of them is another node's.
bool commits_settle(nats_tenure *t, jetstream *js, holding *const *holdings, size_t count,
                    fault *f);
// Writes a world's entry, with the card that is in its log and that `holder`, which may be "".
bool commits_show(nats_tenure *t, jetstream *js, holding *h, const char *holder, fault *f);
