#include "server/core/remote/tether.h"

#include <math.h>

#include "protocol/text.h"
#include "protocol/tree.h"

bool tether_try(tether *t, letter l) {
    json_object_set_new(l.head, "from", json_string(t->own_id));
    json_object_set_new(l.head, "tether", json_integer((json_int_t)t->number));
    json_object_set_new(l.head, "n", json_integer((json_int_t)t->sent + 1));
    topic to = topic_of_member(t->other_id);
    if (!letter_post(t->cluster, &to, l, false))
        return false;
    t->sent++;
    t->has_sent = true;
    return true;
}

void tether_send(tether *t, letter l) {
    if (!tether_try(t, l))
        t->sent++;
}

void tether_disown(cluster *c, const char *own_id, const letter *l) {
    const char *sender_id = letter_text(l->head, "from");
    if (!text_is_name(sender_id))
        return;
    topic to = topic_of_member(sender_id);
    json_t *head = json_pack("{s:s, s:s, s:I}", "type", "broken", "from", own_id, "tether",
                             (json_int_t)tree_get_count(l->head, "tether"));
    letter_post(c, &to, (letter){.head = head}, false);
}

bool tether_accept(tether *t, const letter *l) {
    t->silent_beats = 0;
    return tree_get_count(l->head, "n") == ++t->received;
}

bool tether_take_beat(cadence *beats, double now, double *next) {
    bool is_due = cadence_take_slot(beats, now, next);
    *next = fmin(*next, now + 1.0 / BEATS_PER_SECOND);
    return is_due;
}

void tether_beat(tether *t) {
    if (!t->has_sent)
        tether_try(t, (letter){.head = json_pack("{s:s}", "type", "beat")});
    t->has_sent = false;
    t->silent_beats++;
}
