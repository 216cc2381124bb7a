// The OpenAPI 3.1 document, written from the route table and the rows of commands and scenes.
#pragma once

#include <jansson.h>

#include "server/net/address.h"

// The caller owns it. The URL's text may be empty.
json_t *openapi_document(const web_url *public_url);
