// Links that open the viewer with a token.
#pragma once

#include "server/core/token.h"
#include "server/net/address.h"

#define DEFAULT_LISTEN "127.0.0.1:8080"

// Prints a line to stdout. The token is in the fragment, which browsers keep out of requests.
void link_print(const web_url *server_url, const token_secret *secret, const caller *claims);
