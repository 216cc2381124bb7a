// The routes that need no caller: the viewer's files, health, and the schemas.
#pragma once

#include "server/net/exchange.h"

bool is_asset(const char *file_name);

void get_lobby(exchange *x);
void get_room(exchange *x);
void get_dashboard(exchange *x);
void get_asset(exchange *x);
void get_health(exchange *x);
void get_openapi(exchange *x);
void get_scene_schema(exchange *x);
void answer_options(exchange *x);
