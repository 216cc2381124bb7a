// Taking names, and letting them go.
#pragma once

#include "server/cluster/tenure.h"

bool names_take(tenure *t, const char *world, note_reader *take_note, blob_lister *take_blob,
                void *context, fault *f);
bool names_release(tenure *t, const char *world, fault *f);

// Frees a name that nobody is using, if its entry is still at that revision. Its log decides
// whether it is a world.
void names_free_stray(nats_tenure *t, const char *world, uint64_t revision);
