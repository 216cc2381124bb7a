// The picture of a pipe world: liquid in glass tubes or between banks, over a lit ground.

uniform sampler2D dye;
uniform sampler2D glow;
// The softened share that is wet, x and y of the normal, and that share blurred into a shadow.
uniform sampler2D relief;
// These two are shares of their ranges.
uniform sampler2D velocity;
uniform sampler2D pressure;
uniform float top_speed;
uniform sampler2D colour_maps;
uniform bool is_signed;
uniform float colouring;
uniform vec3 background;
uniform float glow_strength;
uniform float ripple;
uniform bool has_walls;
uniform vec2 pixels;

const float BY_DYE = 0.0;
const float BY_SPEED = 1.0;
const vec3 TO_LAMP = normalize(vec3(-0.45, 0.65, 0.6));
const vec3 HALFWAY = normalize(TO_LAMP + vec3(0.0, 0.0, 1.0));
const vec3 STEEL = vec3(0.2, 0.25, 0.38);
const vec3 SAND = vec3(0.26, 0.21, 0.11);
const vec3 CLEAR_LIQUID = vec3(0.012, 0.022, 0.045);
const vec3 OPEN_WATER = vec3(0.003, 0.035, 0.1);
const float RIPPLE_SECONDS = 0.6;

// From 0 to 1 over one pixel, as a length in grains passes 0.
float past(float grains) {
    return clamp(0.5 + grains * grain * pixels.x / world_size.x, 0.0, 1.0);
}

// The slope of some crossing waves.
vec2 chop(vec2 p) {
    p += 1.7 * sin(0.23 * p.yx + vec2(0.0, 2.0)) + 2.5 * sin(0.083 * p.yx + 1.0);
    vec2 a = vec2(0.62, 0.21), b = vec2(-0.33, 0.71), c = vec2(0.57, -0.83);
    return a * cos(dot(a, p)) + b * cos(dot(b, p) + 1.3) + 0.6 * c * cos(dot(c, p) + 4.0);
}

// Two copies ride the flow, and each starts over while the other has all the weight. The phase
// varies from place to place, so that the whole picture does not pulse.
vec2 carried_chop(vec2 p, vec2 current) {
    vec2 way = 0.5 * current * top_speed * RIPPLE_SECONDS / grain;
    way *= min(1.0, 14.0 / max(length(way), 1e-6));
    float phase = fract(time / RIPPLE_SECONDS + 0.3 * (sin(0.05 * p.x) + sin(0.07 * p.y)));
    return mix(chop(p - (phase - 0.5) * way), chop(p + 37.0 - (fract(phase + 0.5) - 0.5) * way),
               abs(2.0 * phase - 1.0));
}

vec3 mapped(float share) {
    if (has_ramp)
        return 1.0 - exp(-along_ramp(is_signed ? 0.5 + 0.5 * share : share));
    float across = 0.5 + 0.5 * clamp(share, -1.0, 1.0) * (1.0 - texel_size(colour_maps).x);
    return pow(texture(colour_maps, vec2(across, 0.25 + 0.5 * float(is_signed))).rgb, vec3(2.2));
}

vec3 liquid_colour(vec2 at, vec3 own_dye) {
    if (colouring == BY_DYE)
        return 1.0 - exp(-(has_walls ? CLEAR_LIQUID : OPEN_WATER) - dye_light(own_dye));
    if (colouring == BY_SPEED)
        return mapped(length(texture(velocity, at).xy));
    return mapped(texture(pressure, at).r);
}

vec3 ground(vec2 p, float nearness) {
    float shadow = texture(relief, uv + vec2(-2.0, 3.5) * grain / world_size).a;
    vec2 from_middle = uv - 0.5;
    vec3 lit = background * (1.35 - 1.6 * dot(from_middle, from_middle));
    if (!has_walls) {
        vec2 hills = chop(0.11 * p) + 0.5 * chop(0.31 * p + 9.0) + 0.25 * chop(0.9 * p);
        vec3 land = lit * (1.0 + 0.22 * dot(hills, TO_LAMP.xy));
        return mix(land, SAND, smoothstep(0.02, 0.9, nearness * (1.0 + 0.2 * hills.x)));
    }
    vec2 from_line = abs(fract(p / 10.0 + 0.5) - 0.5) * 10.0;
    float line = past(0.08 - min(from_line.x, from_line.y));
    return (lit + line * vec3(0.003, 0.0045, 0.009)) * (1.0 - 0.9 * shadow);
}

// The lamp, and a fainter window on the other side.
vec3 reflections(vec3 normal) {
    float lamp = max(dot(normal, HALFWAY), 0.0);
    float window = max(dot(normal, normalize(vec3(0.45, -0.6, 0.66))), 0.0);
    return vec3(0.9, 0.95, 1.0) * (0.42 * pow(lamp, 70.0) + 0.03 * pow(lamp, 10.0)) +
           vec3(0.03, 0.05, 0.09) * pow(window, 24.0);
}

// A straight tube seldom faces the lamp, but mirrors the long lights of a hall along its length.
vec3 sheen(vec2 lean) {
    float toward = dot(lean, vec2(-0.68, 0.73));
    float bright = (toward - 0.36) / 0.11;
    float faint = (toward + 0.52) / 0.09;
    return vec3(0.2, 0.21, 0.24) * exp(-bright * bright) +
           vec3(0.02, 0.03, 0.06) * exp(-faint * faint);
}

vec3 steel(vec2 lean) {
    return STEEL * (0.42 + 0.62 * max(dot(lean, TO_LAMP.xy), -0.45));
}

vec3 facing(vec2 lean) {
    return normalize(vec3(lean, sqrt(max(1.0 - dot(lean, lean), 0.02))));
}

// What is behind a tank's glass: liquid that is brightest at its surface, air, and a scale.
vec3 tank_contents(Tank tank, vec3 liquid) {
    float depth = max(tank.below_surface, 0.0);
    vec3 lit = liquid * (0.45 + 0.85 * exp(-depth / 22.0)) + (0.25 + liquid) * exp(-depth / 0.6);
    vec3 air = 0.6 * CLEAR_LIQUID + 0.12 * liquid * exp(min(tank.below_surface, 0.0) / 4.0);
    float marks = 5.0 * tank.place.y;
    float is_mark = past(0.15 - abs(fract(marks + 0.5) - 0.5) * 6.0) * step(abs(marks), 4.5);
    float scale = is_mark * step(0.62, tank.place.x) * step(tank.place.x, 0.82);
    return mix(air, colouring == BY_DYE ? lit : liquid, past(tank.below_surface)) + 0.25 * scale;
}

void main() {
    vec2 p = uv * world_size / grain;
    vec4 form = texture(relief, uv);
    Tank tank = find_tank();
    vec2 lean = form.gb;
    // As a lens does, the tube shows what is nearer its middle. That also skips the dry cells.
    vec2 at = uv - 1.5 * lean * texel_size(dye);
    vec2 current = texture(velocity, at).xy;
    float briskness = min(2.0 * length(current), 1.0);
    vec2 waves = ripple * (0.15 + 0.85 * briskness) * carried_chop(p, current);
    float cell = texel_size(relief).x * world_size.x / grain;
    // In cells from the wall, as far as the softening reaches.
    float inside = 3.0 * (bicubic(relief, uv).r - 0.5);
    if (tank.is_framed) {
        vec2 across = vec2(upward.y, -upward.x);
        lean = 0.8 * tank.place.x * across;
        at = mix(uv, tank.center, 0.3);
    }

    vec3 own_dye = unpack_dye(texture(dye, at).rgb);
    vec3 liquid = liquid_colour(at, own_dye);
    vec3 normal = facing(has_walls ? lean + 0.07 * waves : 0.35 * lean + 0.2 * waves);
    float caustics = 1.0 + (colouring == BY_DYE ? 0.3 : 0.06) * dot(waves, vec2(0.8, -0.6));
    vec3 body = tank.is_here ? tank_contents(tank, liquid * caustics) : liquid * caustics;
    body *= has_walls ? 0.06 + 1.02 * pow(normal.z, 2.6) : 0.85 + 1.2 * (1.0 - form.a);
    body += tank.is_here ? 0.35 * sheen(lean) : reflections(normal);
    if (has_walls && !tank.is_here)
        body += sheen(normal.xy) * (0.45 + 0.55 * brightest(liquid));

    vec3 bloom = glow_strength * read_light(glow, uv) * float(colouring == BY_DYE);
    vec3 picture = SEE_THROUGH ? vec3(0.0) : ground(p, form.a) + 0.11 * bloom;
    float cover = past(cell * inside);
    if (has_walls) {
        inside += 0.45 * min(ink(own_dye), 1.0) * (1.0 + 0.3 * waves.x) - 0.2;
        cover = past(cell * (inside + 0.6));
        picture = mix(picture, steel(form.gb) + 0.12 * liquid, cover);
        picture = mix(picture, body, past(cell * (inside - 0.05)));
    } else {
        float foam = smoothstep(1.3, 0.1, inside + 0.35 * waves.y);
        picture = mix(picture, mix(body, vec3(0.6, 0.8, 0.8), 0.6 * foam), cover);
    }
    if (tank.is_framed) {
        vec3 frame = steel(normalize(tank.place + 1e-6)) * (1.7 - 0.9 * abs(tank.inside + 0.3));
        picture = mix(picture, mix(frame, body, past(tank.inside - 0.4)), past(tank.inside + 1.0));
        cover = mix(cover, 1.0, past(tank.inside + 1.0));
    }
    if (SEE_THROUGH)
        color = cover * vec4(to_srgb(clamp(picture / max(cover, 1e-3), 0.0, 1.0)), 1.0);
    else
        color = vec4(to_srgb(clamp(picture + 0.04 * bloom, 0.0, 1.0)) + dither(), 1.0);
}
