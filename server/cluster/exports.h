// Copies worlds' events to the stream of all events, and to those of their webhooks.
//
// An event has a subject of its own in each, and is stored only if that is empty. So it is there
// once, whoever sends it how often. A world's go out in a row on one connection, which keeps their
// order.
#pragma once

#include "server/cluster/tenure.h"

// If the write adds an event, appends another that adds it to LOG_UNEXPORTED.
void exports_stage(const store_write *w, byte_buffer *writes);
// For a world that has just been claimed, whose last owner may have sent any of them.
void exports_doubt_all(holding *h);
// Sends all that is in that log of each.
bool exports_send(nats_tenure *t, jetstream *js, holding *const *holdings, size_t count, fault *f);
// Starts a draft that trims from it what has been sent, if anything has.
void exports_draft_receipt(holding *h);
