#include "server/cli/bench/proxy.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/fault.h"

static const double one_way_seconds = 0.05;

typedef struct held_letter {
    STAILQ_ENTRY(held_letter) link;
    double arrival;
    letter letter;
} held_letter;

void proxy_init(proxy *p) {
    *p = (proxy){0};
    STAILQ_INIT(&p->held);
}

void proxy_take(proxy *p, const letter *l, double bits_per_second, double now) {
    const size_t header_bytes = 4;
    p->free_at = fmax(p->free_at, now) + 8 * (double)(l->size + header_bytes) / bits_per_second;
    held_letter *added = allocate(1, sizeof *added);
    *added = (held_letter){.arrival = p->free_at + one_way_seconds, .letter = *l};
    STAILQ_INSERT_TAIL(&p->held, added, link);
}

void proxy_deliver(proxy *p, letter_reader *read, void *context, double now) {
    held_letter *first;
    while ((first = STAILQ_FIRST(&p->held)) && first->arrival <= now) {
        STAILQ_REMOVE_HEAD(&p->held, link);
        read(context, &first->letter);
        free(first);
    }
}
