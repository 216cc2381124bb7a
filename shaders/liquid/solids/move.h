// The work of solids_move on one part.
//
// A light body would shake itself apart on a stiff liquid. So it answers to forces as if it had
// at least the inertia that they ask for, which changes neither where it rests nor how it falls.
#ifndef SHADERS_LIQUID_SOLIDS_MOVE_H
#define SHADERS_LIQUID_SOLIDS_MOVE_H

// Of the liquid's limit.
#define BODY_SPEED_SHARE 0.7f

// In spacings for a substep squared. A contact resists that within a fifth of a spacing.
#define STRONGEST_HOLD 0.01f

FORMULA vec4 take_load(WRITES(fixed_sum, loads), int first) {
    vec4 sum = NOTHING;
    for (int i = 0; i < 4; i++) {
        sum[i] = fixed_to_float(loads[first + i]);
        loads[first + i] = fixed_from_float(0.0f);
    }
    return sum;
}

// The spin that has this angular momentum, with `extra` inertia about every axis. By Cramer's rule.
FORMULA vec4 spin_of(ballast b, float extra, vec4 momentum) {
    float scale = 1.0f / (b.inertia[2][2] + extra);
    vec4 x = (b.inertia[0] + along_axis(0, extra)) * scale;
    vec4 y = (b.inertia[1] + along_axis(1, extra)) * scale;
    vec4 z = (b.inertia[2] + along_axis(2, extra)) * scale;
    vec4 sum = cross3(y, z) * momentum[0] + cross3(z, x) * momentum[1] + cross3(x, y) * momentum[2];
    return sum * (scale / dot3(x, cross3(y, z)));
}

// Euler's equations, in the body's own frame. Speeds are in substeps.
FORMULA vec4 spin_after(ballast b, vec4 spin, vec4 torque) {
    vec4 momentum = b.inertia[0] * spin[0] + b.inertia[1] * spin[1] + b.inertia[2] * spin[2];
    float least = min(b.inertia[0][0], min(b.inertia[1][1], b.inertia[2][2]));
    return spin + spin_of(b, max(torque[3] - least, 0.0f), torque - cross3(spin, momentum));
}

// A critically damped spring, which carries the body's weight and is strong enough to move water.
FORMULA vec4 hold_force(substep now, part p, ballast b) {
    float rate = b.goal[3] * now.seconds;
    vec4 way = b.goal + b.goal_velocity * (now.seconds * to_float(now.index)) - p.center;
    vec4 lag = (b.goal_velocity - p.velocity) * now.seconds;
    vec4 pull = at_most((way * (rate * rate) + lag * (2.0f * rate)) * 3.0f, STRONGEST_HOLD) *
                p.contact_mass;
    vec4 weight = now.gravity * (b.mass_center[3] * now.seconds * now.seconds);
    return with_fourth(pull - weight, p.contact_mass);
}

FORMULA vec4 hold_torque(substep now, part p, ballast b) {
    float rate = b.goal_velocity[3] * now.seconds;
    float inertia = 0.3f * p.contact_mass * p.center[3] * p.center[3];
    vec4 left = turns_joined(turn_undone(p.turn), b.goal_turn);
    vec4 angle = left * (left[3] < 0.0f ? -2.0f : 2.0f);
    vec4 twist = (angle * (rate * rate) - p.spin * (2.0f * rate * now.seconds)) * 3.0f;
    return with_fourth(twist, 1.0f) * inertia;
}

FORMULA part move_body(substep now, part p, ballast b, vec4 force, vec4 torque) {
    vec4 arm = turned(p.turn, spatial(b.mass_center));
    torque -= cross3(arm, force);
    if (b.goal[3] > 0.0f)
        force += hold_force(now, p, b);
    if (b.goal_velocity[3] > 0.0f)
        torque += hold_torque(now, p, b);

    float mass = b.mass_center[3];
    float limit = BODY_SPEED_SHARE * now.speed_limit;
    vec4 gain = spatial(force / now.seconds + now.gravity * (mass * now.seconds));
    vec4 velocity = at_most(p.velocity + cross3(p.spin, arm) + gain / max(mass, force[3]), limit);
    vec4 back = turn_undone(p.turn);
    vec4 spin = spin_after(b, turned(back, p.spin * now.seconds), turned(back, torque));
    p.spin = at_most(turned(p.turn, spin) / now.seconds, limit / p.center[3]);

    vec4 mass_center = clamp(p.center + arm + velocity * now.seconds, NOTHING, now.tank);
    p.turn = turned_further(p.turn, p.spin * now.seconds);
    arm = turned(p.turn, spatial(b.mass_center));
    p.center = with_fourth(mass_center - arm, p.center[3]);
    p.velocity = velocity - cross3(p.spin, arm);
    return p;
}

FORMULA void move_part(READS(ballast, ballasts), WRITES(part, parts), WRITES(fixed_sum, loads),
                       WRITES(int, contacts), substep now, int index) {
    part p = parts[index];
    vec4 force = take_load(PASS(loads), index * LOAD_SIZE);
    vec4 torque = take_load(PASS(loads), index * LOAD_SIZE + 4);
    p.force += force;
    p.torque += torque;

    int body = index - now.first_body;
    if (body >= 0 && index < now.first_emitter) {
        p = move_body(now, p, ballasts[body], force, torque);
        for (int group = 0; group < CONTACT_GROUPS; group++)
            contacts[body * CONTACT_GROUPS + group] = 0;
        for (int i = LOAD_RIM; i < LOAD_SIZE; i++)
            loads[index * LOAD_SIZE + i] = fixed_from_float(0.0f);
    } else {
        p.center += p.velocity * now.seconds;
        p.turn = turned_further(p.turn, p.spin * now.seconds);
    }
    parts[index] = p;
}

#endif
