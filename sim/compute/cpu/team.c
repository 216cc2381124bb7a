#include "sim/compute/cpu/team.h"

#include <pthread.h>
#include <stdlib.h>
#include <uv.h>

#include "protocol/fault.h"

struct team {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_cond_t is_done;
    team_task *task;
    void *context;
    int count;
    int started;
    int finished;
    bool is_closing;
    pthread_t *helpers;
    int helper_count;
};

// The lock is held on entry and on return.
static void take_tasks(team *t) {
    while (t->started < t->count) {
        int index = t->started++;
        pthread_mutex_unlock(&t->lock);
        t->task(t->context, index);
        pthread_mutex_lock(&t->lock);
        if (++t->finished == t->count)
            pthread_cond_signal(&t->is_done);
    }
}

static void *help(void *argument) {
    team *t = argument;
    pthread_mutex_lock(&t->lock);
    while (!t->is_closing) {
        if (t->started < t->count)
            take_tasks(t);
        else
            pthread_cond_wait(&t->has_work, &t->lock);
    }
    pthread_mutex_unlock(&t->lock);
    return NULL;
}

int team_count_cores(void) {
    return (int)uv_available_parallelism();
}

team *team_create(int size) {
    team *t = allocate(1, sizeof *t);
    pthread_mutex_init(&t->lock, NULL);
    pthread_cond_init(&t->has_work, NULL);
    pthread_cond_init(&t->is_done, NULL);
    t->helpers = allocate((size_t)size, sizeof(pthread_t));
    // A system that refuses more threads leaves a smaller team, which gives the same results.
    while (t->helper_count < size - 1 &&
           pthread_create(&t->helpers[t->helper_count], NULL, help, t) == 0)
        t->helper_count++;
    return t;
}

void team_destroy(team *t) {
    pthread_mutex_lock(&t->lock);
    t->is_closing = true;
    pthread_cond_broadcast(&t->has_work);
    pthread_mutex_unlock(&t->lock);
    for (int i = 0; i < t->helper_count; i++)
        pthread_join(t->helpers[i], NULL);

    pthread_cond_destroy(&t->is_done);
    pthread_cond_destroy(&t->has_work);
    pthread_mutex_destroy(&t->lock);
    free(t->helpers);
    free(t);
}

int team_size(const team *t) {
    return t->helper_count + 1;
}

void team_run(team *t, team_task *task, void *context, int count) {
    pthread_mutex_lock(&t->lock);
    t->task = task;
    t->context = context;
    t->count = count;
    t->started = 0;
    t->finished = 0;
    for (int i = 1; i < count && i <= t->helper_count; i++)
        pthread_cond_signal(&t->has_work);

    take_tasks(t);
    while (t->finished < t->count)
        pthread_cond_wait(&t->is_done, &t->lock);
    pthread_mutex_unlock(&t->lock);
}
