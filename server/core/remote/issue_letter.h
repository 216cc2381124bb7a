// The frames of one tick as a letter. Its body is their messages, just as viewers get them.
#pragma once

#include "server/core/remote/letter.h"
#include "server/core/stream/stream.h"

// Adds to the head, and appends to the body.
void issue_write(const issue *made, json_t *head, byte_buffer *body);
// Returns false for one that lacks a frame that it should have.
bool issue_read(const letter *l, issue *read);
