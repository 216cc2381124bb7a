// What a lobby asks: which worlds and scenes there are, who is in them, and how to bring others in.
// None of it wakes a world.
#pragma once

#include "server/net/exchange.h"

extern const schema invitation_query;

void list_worlds(exchange *x);
void list_nodes(exchange *x);
void get_gallery(exchange *x);
void get_caller(exchange *x);
void get_status(exchange *x);
void post_invitation(exchange *x);
