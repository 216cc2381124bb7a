// Brings one stored world back to life: reads what the store has of it, reruns it from the newest
// checkpoint that is sound, and adds it to the hub.
#pragma once

#include "server/core/hub.h"

// The world must be among the hub's dormant ones, and stays there after a failure.
void revival_start(hub *h, const char *name, void (*done)(void *context, const fault *f),
                   void *context);
