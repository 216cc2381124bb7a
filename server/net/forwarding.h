// A front's requests that only a node can answer. It has admitted the caller already.
#pragma once

#include "server/net/exchange.h"

// Has the world's node run the route, or for a new world the node with the most room.
void forward_route(exchange *x);

// These two call back with a document to own, as `hub_list_worlds` and `hub_status` give it. If the
// second cannot, it fails the exchange. A world whose node does not answer is listed by its name
// and kind alone, with "available": false.
typedef void document_taker(exchange *x, json_t *document);
void forward_listing(exchange *x, const caller *who, document_taker *take);
void forward_status(exchange *x, document_taker *take);
