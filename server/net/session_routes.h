// The routes that may turn their connection into a session: events, and the WebSocket.
#pragma once

#include "server/net/exchange.h"

extern const schema events_query;
extern const schema all_events_query;
extern const schema websocket_query;

void get_events(exchange *x);
void get_all_events(exchange *x);
void open_websocket(exchange *x);
