#include "server/cluster/tenure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/cluster/blobs.h"
#include "server/cluster/chores.h"
#include "server/cluster/commits.h"
#include "server/cluster/names.h"
#include "server/cluster/postings.h"

enum {
    ID_LENGTH = 16
};

nats_tenure *tenure_of_store(data_store *s) {
    return (nats_tenure *)((char *)s - offsetof(nats_tenure, store));
}

holding *tenure_find(nats_tenure *t, const char *name) {
    holding *h;
    LIST_FOREACH(h, &t->holdings, link) {
        if (strcmp(h->name, name) == 0)
            break;
    }
    return h;
}

void holding_destroy(holding *h) {
    if (!h)
        return;
    chain_clear(&h->chain);
    byte_buffer_clear(&h->staged);
    json_decref(h->card);
    json_decref(h->blobs);
    free(h);
}

static void destroy(nats_tenure *t) {
    for (holding *h = LIST_FIRST(&t->holdings), *next; h; h = next) {
        next = LIST_NEXT(h, link);
        holding_destroy(h);
    }
    postings_destroy(t->postings);
    jetstream_clear(&t->for_commits);
    jetstream_clear(&t->for_blobs);
    jetstream_clear(&t->for_claims);
    lease_clear(&t->lease);
    monitor_clear(&t->claiming);
    monitor_clear(&t->monitor);
    free(t);
}

// A lease that is lost here may still stand in the bucket. It is given up only at the end, when the
// node has let go of its worlds.
static void *live(void *context) {
    nats_tenure *t = context;
    nats_cluster *nc = t->cluster;
    pthread_t chores, webhooks;
    CHECK(pthread_create(&chores, NULL, chores_run, t) == 0);
    CHECK(pthread_create(&webhooks, NULL, postings_run, t->postings) == 0);
    lease_keep(&t->lease);

    monitor_enter(&t->monitor);
    while (!t->is_ended)
        monitor_wait(&t->monitor, INFINITY);
    monitor_leave(&t->monitor);
    pthread_join(webhooks, NULL);
    lease_give_up(&t->lease);
    pthread_join(chores, NULL);
    destroy(t);

    monitor_enter(&nc->monitor);
    nc->tenure_count--;
    monitor_leave_changed(&nc->monitor);
    return NULL;
}

static lease_standing read_standing(tenure *t) {
    return lease_read_standing(&((nats_tenure *)t)->lease);
}

static void set_room(tenure *t, double room) {
    lease_set_room(&((nats_tenure *)t)->lease, room);
}

tenure *tenure_begin(cluster *c) {
    nats_cluster *nc = (nats_cluster *)c;
    CHECK(!nc->tenure);
    nats_tenure *t = allocate(1, sizeof *t);
    *t = (nats_tenure){
        .tenure = {"", &t->store, read_standing, set_room, names_take, names_release},
        .store = {.commit = commits_write,
                  .read_log = commits_read_log,
                  .put_blob = blobs_put,
                  .get_blob = blobs_get,
                  .erase_blob = blobs_erase},
        .cluster = nc,
        .for_commits = {nc->for_records, .is_cancelled = &t->lease.is_over},
        .for_claims = {nc->for_records, .is_cancelled = &t->lease.is_over},
        .for_blobs = {nc->for_blobs, .is_cancelled = &t->lease.is_over},
    };
    CHECK(getentropy(t->tenure.id, ID_LENGTH) == 0);
    for (size_t i = 0; i < ID_LENGTH; i++)
        t->tenure.id[i] = "0123456789abcdef"[t->tenure.id[i] & 15];
    monitor_init(&t->claiming);
    monitor_init(&t->monitor);
    lease_init(&t->lease, nc, t->tenure.id);
    t->postings = postings_create(&t->lease);

    monitor_enter(&nc->monitor);
    nc->tenure_count++;
    monitor_leave(&nc->monitor);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, live, t) == 0);
    pthread_detach(thread);
    return nc->tenure = &t->tenure;
}

void tenure_end(cluster *c, tenure *ended) {
    nats_tenure *t = (nats_tenure *)ended;
    ((nats_cluster *)c)->tenure = NULL;
    lease_end(&t->lease, NULL);
    monitor_enter(&t->monitor);
    t->is_ended = true;
    monitor_leave_changed(&t->monitor);
}
