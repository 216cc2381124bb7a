// The water's smoothed level over a place on the floor.

float level_at(vec2 place) {
    return texture(levels, place / tank.xz).r;
}

vec2 level_slope(vec2 place) {
    vec2 d = vec2(2.0 * spacing, 0.0);
    vec2 rise = vec2(level_at(place + d) - level_at(place - d),
                     level_at(place + d.yx) - level_at(place - d.yx));
    return rise / (2.0 * d.x);
}
