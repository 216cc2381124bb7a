// Where core's slow work runs. Core itself lives on one thread, the loop's, and never blocks.
#pragma once

typedef enum lane {
    LANE_DEVICE, // The one thread that owns the device. Tasks of one urgency run and finish in
                 // order.
    LANE_STORE,  // Likewise the thread for the store's logs,
    LANE_BLOBS,  // and that for its blobs.
    LANE_CLAIMS, // Likewise, for a node's claims in its cluster.
    LANE_POOL,   // Any thread, in any order: compression and the like.
} lane;

enum {
    URGENCY_COUNT = 8
};

typedef struct task task;

struct task {
    void (*run)(task *t);    // Called on a thread of the lane.
    void (*finish)(task *t); // Called afterwards on the loop thread. It may free the task.
    task *next;              // The executor's to use, from `submit` until `finish`.
    int urgency; // Below URGENCY_COUNT. No task starts before an older, more urgent one.
};

typedef struct executor {
    // Called on the loop thread. Every task runs and finishes, but never before `submit` returns.
    void (*submit)(void *context, lane where, task *t);
    void *context;
    // Called from within a task of LANE_DEVICE: runs the more urgent ones that are waiting. If it
    // is NULL, no task has any urgency.
    void (*give_way)(void *context);
} executor;

// An executor without threads: tasks wait until their owner runs them. Zero is an empty one.
typedef struct task_queue {
    task *first;
    task *last;
} task_queue;

void task_queue_push(task_queue *queue, task *t);
executor task_queue_executor(task_queue *queue);
// Runs and finishes tasks until there are none, counting those that they submit. Returns how many.
int task_queue_drain(task_queue *queue);
