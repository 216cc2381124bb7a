// The routes that list, create, read, command and delete worlds.
#pragma once

#include "server/net/exchange.h"

extern const schema put_world_query;

void get_world(exchange *x);
void put_world(exchange *x);
void delete_world(exchange *x);
void post_commands(exchange *x);
void post_op(exchange *x);
