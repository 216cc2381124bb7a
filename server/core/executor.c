#include "server/core/executor.h"

#include <stddef.h>

void task_queue_push(task_queue *queue, task *t) {
    t->next = NULL;
    if (queue->first)
        queue->last->next = t;
    else
        queue->first = t;
    queue->last = t;
}

static void enqueue(void *context, lane where, task *t) {
    (void)where;
    task_queue_push(context, t);
}

executor task_queue_executor(task_queue *queue) {
    return (executor){.submit = enqueue, .context = queue};
}

int task_queue_drain(task_queue *queue) {
    int count = 0;
    for (; queue->first; count++) {
        task *t = queue->first;
        queue->first = t->next;
        t->run(t);
        t->finish(t);
    }
    return count;
}
