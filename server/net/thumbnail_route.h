// A small picture of a world as it stands, which does not wake it.
#pragma once

#include "server/net/exchange.h"

void get_thumbnail(exchange *x);
