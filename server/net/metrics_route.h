// /metrics: the worlds that the caller may view and, if that is all of them, the server itself.
#pragma once

#include "server/net/exchange.h"

void get_metrics(exchange *x);
