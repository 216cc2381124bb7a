// Threads that share out numbered tasks. The caller is one of them.
#pragma once

typedef struct team team;
typedef void team_task(void *context, int index);

// Those that this process may use.
int team_count_cores(void);

team *team_create(int size);
void team_destroy(team *t);
int team_size(const team *t);

// Returns when tasks 0 to `count` - 1 are all done.
void team_run(team *t, team_task *task, void *context, int count);
