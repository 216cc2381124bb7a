#include "server/core/durable/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/checkpoint_file.h"
#include "server/core/hub_private.h"

#define EXTENSION ".checkpoint"

file_name files_name(const char *world_name, uint64_t file) {
    file_name name;
    snprintf(name.text, sizeof name.text, "%.64s.%" PRIu64 EXTENSION, world_name, file);
    return name;
}

uint64_t files_number(const char *blob_name) {
    const char *dot = strchr(blob_name, '.');
    if (!dot)
        return 0;
    char *end;
    uint64_t file = strtoull(dot + 1, &end, 10);
    return strcmp(end, EXTENSION) == 0 && file < INT64_MAX / 2 ? file : 0;
}

typedef struct write_task {
    task task;
    hub *hub;
    uint64_t file;
    file_name name;
    checkpoint *state;
    file_written *done;
    void *context;
    bool is_written;
    size_t size;
    fault fault;
} write_task;

static void run_write(task *t) {
    write_task *writing = (write_task *)t;
    data_store *store = writing->hub->options.store;
    byte_buffer bytes = {0};
    writing->is_written =
        checkpoint_encode(writing->state, &bytes, &writing->fault) &&
        store->put_blob(store, writing->name.text, bytes.data, bytes.length, &writing->fault);
    writing->size = bytes.length;
    byte_buffer_clear(&bytes);
}

static void finish_write(task *t) {
    write_task *writing = (write_task *)t;
    hub *h = writing->hub;
    checkpoint_destroy(writing->state);
    h->written_bytes += writing->size;
    health_note_file(h, writing->is_written ? NULL : &writing->fault);
    if (writing->is_written) {
        writing->done(writing->context, writing->file, NULL);
    } else {
        fail(&writing->fault, STATUS_UNAVAILABLE, "the server cannot write to %s", clerk_medium(h));
        writing->done(writing->context, 0, &writing->fault);
    }
    h->holds--;
    free(writing);
}

void files_write(hub *h, const char *world_name, checkpoint *c, file_written *done, void *context) {
    if (!h->options.store) {
        done(context, 0, NULL);
        return;
    }
    write_task *writing = allocate(1, sizeof *writing);
    *writing = (write_task){
        .task = {.run = run_write, .finish = finish_write},
        .hub = h,
        .file = ++h->last_file,
        .state = checkpoint_share(c),
        .done = done,
        .context = context,
    };
    writing->name = files_name(world_name, writing->file);
    h->holds++;
    hub_submit(h, LANE_BLOBS, &writing->task);
}

checkpoint *files_read(data_store *store, const char *world_name, uint64_t file, fault *f) {
    file_name name = files_name(world_name, file);
    byte_buffer bytes = {0};
    checkpoint *read = NULL;
    if (store->get_blob(store, name.text, &bytes, f)) {
        read = checkpoint_decode(bytes.data ? bytes.data : "", bytes.length, f);
        if (!read)
            fail(f, STATUS_INTERNAL, "the checkpoint %s is corrupt: %s", name.text, f->message);
    }
    byte_buffer_clear(&bytes);
    return read;
}

bool files_are_away(const hub *h, const fault *f) {
    return h->node && f->status == STATUS_UNAVAILABLE;
}

typedef struct erasure {
    waiter waiter;
    task task;
    hub *hub;
    file_name name;
} erasure;

static erasure *erasure_of(task *t) {
    return (erasure *)((char *)t - offsetof(erasure, task));
}

static void run_erasure(task *t) {
    data_store *store = erasure_of(t)->hub->options.store;
    store->erase_blob(store, erasure_of(t)->name.text);
}

static void finish_erasure(task *t) {
    erasure_of(t)->hub->holds--;
    free(erasure_of(t));
}

static void start_erasure(waiter *self, const fault *f) {
    erasure *e = (erasure *)self;
    if (f) {
        free(e);
        return;
    }
    e->hub->holds++;
    hub_submit(e->hub, LANE_BLOBS, &e->task);
}

void files_discard(hub *h, const char *world_name, uint64_t file) {
    if (file == 0)
        return;
    erasure *e = allocate(1, sizeof *e);
    *e = (erasure){
        .waiter = {.release = start_erasure, .may_linger = true},
        .task = {.run = run_erasure, .finish = finish_erasure},
        .hub = h,
        .name = files_name(world_name, file),
    };
    clerk_await(h, &e->waiter);
}
