// The routes that give what `sluice run --from --commands` needs.
#pragma once

#include "server/net/exchange.h"

#define MEDIA_CHECKPOINT "application/octet-stream"
#define MEDIA_JSON_LINES "application/jsonl"

void get_checkpoint(exchange *x);
void get_journal(exchange *x);
