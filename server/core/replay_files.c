#include "server/core/replay_files.h"

#include <inttypes.h>

#include "server/core/hub_private.h"

static const world *reach_as_admin(const hub *h, const caller *who, const char *name, fault *f) {
    return caller_check_role(who, name, ROLE_ADMIN, f) ? hub_reach(h, who, name, f) : NULL;
}

checkpoint *hub_read_checkpoint(const hub *h, const caller *who, const char *world_name, fault *f) {
    const world *w = reach_as_admin(h, who, world_name, f);
    return w ? checkpoint_share(w->base) : NULL;
}

bool hub_read_journal(const hub *h, const caller *who, const char *world_name, replay_base *base,
                      byte_buffer *lines, fault *f) {
    const world *w = reach_as_admin(h, who, world_name, f);
    if (!w)
        return false;
    *base = (replay_base){w->base->epoch, w->base->tick};
    for (size_t i = 0; i < w->journal.count; i++) {
        const journal_record *record = &w->journal.records[i];
        byte_buffer_print(lines, "{\"tick\":%" PRIu64 ",", record->tick);
        if (i == 0)
            byte_buffer_print(lines, "\"base\":{\"epoch\":%" PRIu64 ",\"tick\":%" PRIu64 "},",
                              base->epoch, base->tick);
        byte_buffer_print(lines, "%s\n", record->line + 1);
    }
    return true;
}
