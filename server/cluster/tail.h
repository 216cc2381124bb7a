// Follows a stream, and hands on each of its messages once and in order. Most come as news from
// their writers. Its thread asks JetStream for the rest.
#pragma once

#include "server/cluster/jetstream.h"

// A member that has not caught up for this long may have missed a deletion whose marker is gone.
#define TAIL_ABSENCE_SECONDS 30

// These are called one at a time, on any thread.
typedef struct tail_reader {
    void *context;
    void (*take)(void *context, uint64_t sequence, const char *subject, const char *bytes,
                 size_t size);
    // May be NULL. Otherwise the stream is read anew after an absence, and this then says that what
    // has not been taken since that time is gone.
    void (*forget)(void *context, double time);
} tail_reader;

typedef struct tail tail;

// Returns when it has caught up.
tail *tail_open(natsConnection *c, const char *stream, tail_reader reader, double deadline,
                fault *f);
// Lets its thread end, so that several can do so at once. Accepts NULL, as does `tail_destroy`.
void tail_stop(tail *t);
void tail_destroy(tail *t);

// A message that is stored. An urgent one has been handed on when this returns, unless JetStream is
// slow to give those before it.
void tail_hear(tail *t, uint64_t sequence, const char *subject, const char *bytes, size_t size,
               bool is_urgent);
// Whether the stream is gone, or has lost messages that were handed on. That is for good.
bool tail_is_broken(const tail *t);
// The sequence of the last that it handed on.
uint64_t tail_position(tail *t);
