// Copies worlds' events to the stream of all events, and to those of their webhooks.
//
// An event has a subject of its own in each, and is stored only if that is empty. A world's next is
// sent when the last is there. So each is there once and in order, whoever sends it how often.
#pragma once

#include "server/cluster/tenure.h"

// If the write adds an event, appends another that adds it to LOG_UNEXPORTED.
void exports_stage(const store_write *w, byte_buffer *writes);
// Sends all that is in that log of each.
bool exports_send(nats_tenure *t, jetstream *js, holding *const *holdings, size_t count, fault *f);
// Starts a draft that trims from it what has been sent, if anything has.
void exports_draft_receipt(holding *h);
