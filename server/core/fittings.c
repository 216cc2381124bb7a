#include "server/core/fittings.h"

#include <math.h>

#include "server/core/report.h"

static const char *explain_blockage(const object *inlet) {
    if (!inlet->plumbing.has_flow)
        return "no open way leads from it to an outlet, a tank or another inlet";
    if (inlet->plumbing.flow < 0)
        return "no open way brings it as much liquid as its flow draws";
    return "no open way leads to an outlet, or to a tank with room, that could take all its flow";
}

static const char *explain(const object *o, const object_note *note) {
    if (note->is_blocked)
        return explain_blockage(o);
    if (!note->is_cut_off)
        return NULL;
    return o->type == OBJECT_PIPE ? "no open inlet, tank or running pump reaches some part of it"
                                  : "no open inlet, tank or running pump reaches it";
}

static json_t *describe(const object *o, const object_note *note) {
    json_t *described = json_pack("{s:b, s:b, s:s*}", "cut_off", note->is_cut_off, "blocked",
                                  note->is_blocked, "why", explain(o, note));
    if (!isnan(note->flow))
        json_object_set_new(described, "flow", report_number(note->flow));
    if (!isnan(note->level))
        json_object_set_new(described, "level", report_number(note->level));
    return described;
}

json_t *fittings_describe(const world *w) {
    json_t *by_name = json_object();
    for (size_t i = 0; i < w->found.note_count; i++) {
        const object_note *note = &w->found.notes[i];
        const object *o = &w->state.finished->scene->objects[note->object];
        if (scene_find(world_scene(w), o->name))
            json_object_set_new(by_name, o->name, describe(o, note));
    }
    return by_name;
}
