#include "server/cluster/news.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void news_tell(nats_cluster *nc, uint64_t sequence, const char *subject, const void *bytes,
               size_t size) {
    byte_buffer news = {0};
    byte_buffer_print(&news, "%" PRIu64 " %s\n", sequence, subject);
    byte_buffer_append(&news, bytes, size);
    publisher_send(nc->publisher, NEWS_SUBJECT, news.data, news.length, false);
    byte_buffer_clear(&news);
}

void news_hear(nats_cluster *nc, const byte_buffer *news) {
    char *space;
    uint64_t sequence = strtoull(news->data, &space, 10);
    char *line_end = *space == ' ' ? strchr(space, '\n') : NULL;
    if (!line_end)
        return;
    *line_end = '\0';
    const char *subject = space + 1;
    const char *bytes = line_end + 1;
    size_t size = news->length - (size_t)(bytes - news->data);

    if (layout_rest(EVENT_SUBJECTS, subject))
        tail_hear(nc->event_tail, sequence, subject, bytes, size, true);
    else if (sequence == 0)
        directory_take_room(&nc->directory, subject, bytes, size);
    else
        tail_hear(nc->directory_tail, sequence, subject, bytes, size,
                  layout_rest(WORLD_KEYS, subject) != NULL);
}
