// Core's executor for a server: the stepper thread, which alone touches the device, three threads
// for the store, and libuv's pool.
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "server/core/executor.h"

typedef struct workers workers;

workers *workers_create(uv_loop_t *loop);
executor workers_executor(workers *w);
// Finishes the tasks that have run, without waiting for the loop to turn.
void workers_finish_tasks(workers *w);
// Whether every task that was submitted has finished.
bool workers_are_idle(const workers *w);
// They must be idle. Joins their threads now, and frees the rest when the loop next turns.
void workers_close(workers *w);
