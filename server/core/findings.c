#include "server/core/findings.h"

#include <stdlib.h>
#include <string.h>

static void *copy_array(const void *items, size_t count, size_t size) {
    void *copy = allocate(count, size);
    if (count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

findings findings_collect(const sim *s) {
    const sim_report *report = sim_last_report(s);
    return (findings){
        .probes = copy_array(report->probes, report->probe_count, sizeof *report->probes),
        .poses = copy_array(report->poses, report->pose_count, sizeof *report->poses),
        .pose_count = report->pose_count,
        .notes = copy_array(report->notes, report->note_count, sizeof *report->notes),
        .note_count = report->note_count,
        .passes = copy_array(report->passes, report->pass_count, sizeof *report->passes),
        .pass_count = report->pass_count,
        .failure = report->failure ? *report->failure : (fault){0},
        .is_finite = report->is_finite,
        .stats = report->stats,
        .step_ms = report->step_ms,
        .copy_bytes = sim_copy_bytes(s),
    };
}

void findings_clear(findings *found) {
    free(found->probes);
    free(found->poses);
    free(found->notes);
    free(found->passes);
    *found = (findings){0};
}

void findings_replace(findings *kept, findings *newer) {
    findings_clear(kept);
    *kept = *newer;
    *newer = (findings){0};
}

bool findings_are_sound(const findings *found) {
    return found->is_finite && found->failure.status == STATUS_OK;
}
