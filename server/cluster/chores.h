// What every node does to keep the bucket clean.
#pragma once

// The body of a thread, which ends with the lease of that `nats_tenure`.
void *chores_run(void *context);
