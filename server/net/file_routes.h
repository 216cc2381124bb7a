// The routes that give a world's fields and its probes' history as files.
#pragma once

#include "server/net/exchange.h"

extern const schema field_query;
extern const schema probes_query;

void get_field(exchange *x);
// Says which formats there are.
void refuse_field_format(exchange *x);
void get_probes(exchange *x);
