#include "server/net/workers.h"

#include <pthread.h>
#include <stdlib.h>

#include "protocol/fault.h"

// The thread of one lane.
typedef struct worker {
    workers *owner;
    pthread_t thread;
    pthread_cond_t has_work;
    task_queue waiting[URGENCY_COUNT];
    int urgency; // Of the task that it is running.
} worker;

static const char *const thread_names[LANE_POOL] = {
    [LANE_DEVICE] = "sluice-stepper",
    [LANE_STORE] = "sluice-store",
    [LANE_BLOBS] = "sluice-files",
    [LANE_CLAIMS] = "sluice-claims",
};

struct workers {
    uv_loop_t *loop;
    size_t unfinished; // On the loop thread only.
    uv_async_t has_results;

    pthread_mutex_t lock; // Guards what follows.
    worker lanes[LANE_POOL];
    task_queue done;
    bool is_closing;
};

typedef struct pool_job {
    uv_work_t request;
    workers *owner;
    task *work;
} pool_job;

// The lock is held on entry and on return, and the same goes for the next.
static void run_waiting(worker *self, int least_urgency);

static void run_first(worker *self, int urgency) {
    workers *w = self->owner;
    task *t = self->waiting[urgency].first;
    self->waiting[urgency].first = t->next;
    run_waiting(self, urgency + 1);

    int interrupted = self->urgency;
    self->urgency = urgency;
    pthread_mutex_unlock(&w->lock);
    t->run(t);
    pthread_mutex_lock(&w->lock);
    self->urgency = interrupted;
    task_queue_push(&w->done, t);
    uv_async_send(&w->has_results);
}

// It leaves those that come meanwhile for the next call, so that the less urgent never starve.
static void run_waiting(worker *self, int least_urgency) {
    for (int urgency = URGENCY_COUNT - 1; urgency >= least_urgency; urgency--) {
        const task_queue *queue = &self->waiting[urgency];
        const task *last = queue->last;
        for (bool has_more = queue->first; has_more;) {
            has_more = queue->first != last;
            run_first(self, urgency);
        }
    }
}

static void give_way(void *context) {
    workers *w = context;
    worker *stepper = &w->lanes[LANE_DEVICE];
    pthread_mutex_lock(&w->lock);
    run_waiting(stepper, stepper->urgency + 1);
    pthread_mutex_unlock(&w->lock);
}

static bool has_waiting(const worker *self) {
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++)
        if (self->waiting[urgency].first)
            return true;
    return false;
}

static void *run_lane(void *context) {
    worker *self = context;
    workers *w = self->owner;
    pthread_mutex_lock(&w->lock);
    while (!w->is_closing) {
        if (has_waiting(self))
            run_waiting(self, 0);
        else
            pthread_cond_wait(&self->has_work, &w->lock);
    }
    pthread_mutex_unlock(&w->lock);
    return NULL;
}

void workers_finish_tasks(workers *w) {
    pthread_mutex_lock(&w->lock);
    task *t = w->done.first;
    w->done.first = NULL;
    pthread_mutex_unlock(&w->lock);

    while (t) {
        task *next = t->next;
        w->unfinished--;
        t->finish(t);
        t = next;
    }
}

// Wake-ups coalesce, so one call may have many tasks to finish, or none.
static void finish_tasks(uv_async_t *handle) {
    workers_finish_tasks(handle->data);
}

static void run_pool_job(uv_work_t *request) {
    pool_job *job = request->data;
    job->work->run(job->work);
}

static void finish_pool_job(uv_work_t *request, int error) {
    CHECK(error == 0);
    pool_job *job = request->data;
    job->owner->unfinished--;
    job->work->finish(job->work);
    free(job);
}

static void submit(void *context, lane where, task *t) {
    workers *w = context;
    w->unfinished++;
    if (where == LANE_POOL) {
        pool_job *job = allocate(1, sizeof *job);
        *job = (pool_job){.request.data = job, .owner = w, .work = t};
        CHECK(uv_queue_work(w->loop, &job->request, run_pool_job, finish_pool_job) == 0);
        return;
    }
    pthread_mutex_lock(&w->lock);
    task_queue_push(&w->lanes[where].waiting[t->urgency], t);
    pthread_mutex_unlock(&w->lock);
    pthread_cond_signal(&w->lanes[where].has_work);
}

workers *workers_create(uv_loop_t *loop) {
    workers *w = allocate(1, sizeof *w);
    w->loop = loop;
    CHECK(uv_async_init(loop, &w->has_results, finish_tasks) == 0);
    w->has_results.data = w;
    pthread_mutex_init(&w->lock, NULL);
    for (lane where = 0; where < LANE_POOL; where++) {
        worker *one = &w->lanes[where];
        one->owner = w;
        pthread_cond_init(&one->has_work, NULL);
        CHECK(pthread_create(&one->thread, NULL, run_lane, one) == 0);
        pthread_setname_np(one->thread, thread_names[where]);
    }
    return w;
}

executor workers_executor(workers *w) {
    return (executor){.submit = submit, .context = w, .give_way = give_way};
}

bool workers_are_idle(const workers *w) {
    return w->unfinished == 0;
}

static void free_workers(uv_handle_t *handle) {
    free(handle->data);
}

void workers_close(workers *w) {
    CHECK(workers_are_idle(w));
    pthread_mutex_lock(&w->lock);
    w->is_closing = true;
    pthread_mutex_unlock(&w->lock);
    for (worker *one = w->lanes; one < w->lanes + LANE_POOL; one++) {
        pthread_cond_signal(&one->has_work);
        pthread_join(one->thread, NULL);
        pthread_cond_destroy(&one->has_work);
    }
    pthread_mutex_destroy(&w->lock);
    uv_close((uv_handle_t *)&w->has_results, free_workers);
}
