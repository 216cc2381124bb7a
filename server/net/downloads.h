// Answers that take long to encode. Only a few are made at once, so that they leave threads of the
// pool to the viewers' frames, and those that wait have read nothing yet.
#pragma once

#include <stdio.h>

#include "server/net/exchange.h"

// The first member of a larger, allocated struct, which is freed once it is answered.
typedef struct download download;

struct download {
    task task;
    exchange *exchange;
    // Reads from the hub when its turn has come, and then calls `download_encode` or
    // `download_fail`, at once or later.
    void (*read)(download *d);
    // On the pool. It also frees what was read.
    bool (*write)(download *d, FILE *out, fault *f);
    // Called just before the answer, whatever that is, if its turn came. May be NULL.
    void (*end)(download *d);
    const char *content_type;
    byte_buffer headers;

    byte_buffer body;
    fault fault;
    download *next;
};

void download_submit(download *d);
void download_encode(download *d);
void download_fail(download *d, const fault *f);
