#include "server/net/downloads.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ACTIVE = 2,
    MAX_WAITING = 1024,
};

static void destroy(download *d) {
    byte_buffer_clear(&d->headers);
    byte_buffer_clear(&d->body);
    free(d);
}

static void start_waiting(download_queue *queue) {
    // A read that fails at once comes back here.
    if (queue->is_starting)
        return;
    queue->is_starting = true;
    while (queue->first && queue->active_count < MAX_ACTIVE) {
        download *d = queue->first;
        queue->first = d->next;
        queue->waiting_count--;
        queue->active_count++;
        fault gone;
        if (d->exchange->connection || d->exchange->question ||
            fail(&gone, STATUS_UNAVAILABLE, "the client has gone"))
            d->read(d);
        else
            download_fail(d, &gone);
    }
    queue->is_starting = false;
}

void download_submit(download *d) {
    download_queue *queue = &d->exchange->service->downloads;
    if (queue->waiting_count == MAX_WAITING) {
        fail(&d->fault, STATUS_RESOURCE_EXHAUSTED,
             "at most %d downloads may wait for their turn; try again later", MAX_WAITING);
        exchange_fail(d->exchange, &d->fault);
        destroy(d);
        return;
    }
    if (queue->first)
        queue->last->next = d;
    else
        queue->first = d;
    queue->last = d;
    queue->waiting_count++;
    start_waiting(queue);
}

// A body may be as large as a world, so it grows in a way that can fail.
static ssize_t append_to_body(void *context, const char *bytes, size_t count) {
    byte_buffer *body = context;
    size_t needed = body->length + count;
    if (needed > body->capacity) {
        size_t capacity = needed + body->capacity / 2;
        char *grown = realloc(body->data, capacity);
        if (!grown)
            return 0;
        body->data = grown;
        body->capacity = capacity;
    }
    memcpy(body->data + body->length, bytes, count);
    body->length = needed;
    return (ssize_t)count;
}

static void encode(task *t) {
    download *d = (download *)t;
    FILE *out = fopencookie(&d->body, "w", (cookie_io_functions_t){.write = append_to_body});
    CHECK(out);
    if (d->write(d, out, &d->fault) && (fflush(out) != 0 || ferror(out)))
        fail(&d->fault, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory for the answer");
    fclose(out);
}

static void answer(task *t) {
    download *d = (download *)t;
    download_queue *queue = &d->exchange->service->downloads;
    if (d->end)
        d->end(d);
    if (d->fault.status == STATUS_OK) {
        exchange_send(d->exchange, &(response){.status = 200,
                                               .content_type = d->content_type,
                                               .headers = d->headers.data,
                                               .tail = d->body.data,
                                               .tail_size = d->body.length,
                                               .owned = d->body.data});
        d->body = (byte_buffer){0};
    } else {
        exchange_fail(d->exchange, &d->fault);
    }
    destroy(d);
    queue->active_count--;
    start_waiting(queue);
}

void download_encode(download *d) {
    const executor *workers = &d->exchange->service->executor;
    d->task = (task){.run = encode, .finish = answer};
    workers->submit(workers->context, LANE_POOL, &d->task);
}

void download_fail(download *d, const fault *f) {
    d->fault = *f;
    answer(&d->task);
}
