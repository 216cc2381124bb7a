// A sim's report, copied so that it outlives the next call on the sim and may leave its thread.
#pragma once

#include "sim/sim.h"

// Zero is an empty one.
typedef struct findings {
    double *probes;
    object_pose *poses;
    size_t pose_count;
    object_note *notes;
    size_t note_count;
    pass_time *passes;
    size_t pass_count;
    fault failure; // STATUS_OK unless the sim cannot go on.
    bool is_finite;
    stat_list stats;
    double step_ms;
    size_t copy_bytes;
} findings;

// On the device's thread.
findings findings_collect(const sim *s);
void findings_clear(findings *found);
// Frees `kept`, moves `newer` there, and leaves that empty.
void findings_replace(findings *kept, findings *newer);

// Whether the sim's state is still of use.
bool findings_are_sound(const findings *found);
