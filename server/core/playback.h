// One world without a network, a tick at a time, on the caller's thread. It goes through the same
// gate and the same tick as a served world, so it arrives at the same state and the same events.
#pragma once

#include "server/core/checkpoint.h"
#include "server/core/hub.h"
#include "server/core/journal.h"

typedef struct playback playback;

// Takes the checkpoint. The time is for statistics and for events' `utc` only.
playback *playback_start(device *d, time_source time, const char *name, checkpoint *start,
                         fault *f);
void playback_destroy(playback *p);

// Fails for a command that does not parse, or that has no meaning here, such as `pause`.
bool playback_check(const scene *s, const json_t *request, fault *f);
// Applies a command in the next tick.
bool playback_apply(playback *p, const caller *who, const json_t *request, fault *f);
bool playback_apply_record(playback *p, const journal_record *record, fault *f);
// Runs one tick, even if a trigger has paused the world. Fails if the world stops.
bool playback_tick(playback *p, fault *f);

// It may be read between ticks.
sim *playback_sim(const playback *p);
// For the rest of core.
struct world *playback_world(const playback *p);

// The caller owns what these return.
json_t *playback_summary(const playback *p);
// The summary plus `backend`, `hash`, and every one of the `events` since the start.
json_t *playback_result(playback *p, fault *f);
bool playback_read_field(playback *p, const field *which, field_values *read, fault *f);
