// The picture of a 3D liquid: the room and the solids, seen through the water's surface and
// mirrored sky in it.

uniform sampler2D scene;
uniform sampler2D scene_depths;
uniform sampler2D surface;
uniform sampler2D lengths;
uniform sampler2D dyes;
uniform sampler2D backs;
uniform float longest;
uniform bool is_shell;

const float INDEX = 1.33;
// A ray bent in full often ends where the picture holds nothing, so it is bent by this share.
const float BENDING = 0.45;
// For each diagonal of the tank, so that a basin is as blue as a harbour.
const vec3 ABSORPTION = vec3(13.0, 3.1, 1.5);
const float DYE_ABSORPTION = 30.0;
const vec3 MURK = vec3(0.002, 0.1, 0.22);
const vec3 SHADED_FOAM = vec3(0.45, 0.75, 0.95);
// What is seen through the glass is tinted, which tells the water's side from its top.
const vec3 CUT = vec3(0.4, 0.62, 0.8);

float scene_distance(vec2 place) {
    return far * texture(scene_depths, place).r;
}

float lamp(vec3 way, vec3 toward, float cosine) {
    return smoothstep(cosine, mix(cosine, 1.0, 0.5), dot(way, normalize(toward)));
}

// A dusk with three lamps. They keep behind the tank as the camera goes round, so waves always
// glint.
vec3 sky(vec3 way) {
    vec3 behind = cross(vec3(0.0, 1.0, 0.0), camera_right);
    vec3 seen = vec3(dot(way, camera_right), way.y, dot(way, behind));
    vec3 light = mix(vec3(0.25, 0.5, 0.8), vec3(0.2, 0.5, 1.1), smoothstep(0.0, 0.7, way.y));
    light += vec3(0.5, 1.1, 1.6) * lamp(seen, vec3(0.0, 0.6, 0.8), 0.86);
    light += vec3(11.0, 12.0, 12.5) * lamp(seen, vec3(-0.25, 0.6, 0.76), 0.996);
    light += vec3(14.0, 13.0, 11.0) * lamp(seen, vec3(0.3, 0.62, 0.72), 0.996);
    return light * smoothstep(-0.25, 0.05, way.y);
}

// The slope of ripples that are too small for the particles to carry.
vec2 ripples(vec2 place) {
    vec2 at = place / length(tank) * 85.0;
    vec2 slope = vec2(0.0);
    for (float wave = 0.0; wave < 5.0; wave++) {
        vec2 way = vec2(cos(2.4 * wave), sin(2.4 * wave));
        float pitch = 1.0 + 0.45 * wave;
        slope += way * sin(pitch * dot(at + 0.7 * slope.yx, way) + 3.0 * sqrt(pitch) * time);
    }
    return 0.034 * slope;
}

// The step to the surface's next texel, on whichever side does not cross an edge.
vec3 tangent(vec3 point, float away, ivec2 axis) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float after = read_surface(surface, texel + axis).x;
    float before = read_surface(surface, texel - axis).x;
    vec2 d = vec2(axis) / pixels;
    if (abs(after - away) < abs(before - away))
        return eye + after * ray_through(uv + d) - point;
    return point - eye - before * ray_through(uv - d);
}

// How much water lies along the ray. A shell is hollow, but reaches from its front to its back.
float thickness(vec2 place, float front, float entry) {
    float back = entry + texture(backs, place).r * length(tank);
    float water = is_shell ? back - front : texture(lengths, place).r * longest;
    return max(min(water, scene_distance(place) - front), 0.0);
}

// Where the bent ray is seen to end. It bends less where that would show something in front.
vec2 refracted_place(vec3 point, vec3 ray, vec3 normal, float run) {
    vec3 bent = mix(ray, refract(ray, normal, 1.0 / INDEX), BENDING);
    vec4 clip = project(clamp(point + run * bent, vec3(0.0), tank));
    vec2 shift = 0.5 + 0.5 * clip.xy / clip.w - uv;
    for (float share = 1.0; share > 0.1; share *= 0.5) {
        vec2 place = uv + share * shift;
        if (scene_distance(place) > distance(eye, point) + 0.3 * run)
            return place;
    }
    return uv;
}

vec3 seen_through(vec3 point, vec3 ray, vec3 normal, float entry) {
    float front = distance(eye, point);
    float run = thickness(uv, front, entry);
    vec2 place = refracted_place(point, ray, normal, min(run, 0.15 * length(tank)));
    run = clamp(scene_distance(place) - front, 0.0, run) + 0.02 * length(tank);

    vec3 dye = texture(dyes, uv).rgb / max(texture(lengths, uv).r, 0.002);
    float cover = dye_cover(dye);
    vec3 absorption = mix(ABSORPTION, DYE_ABSORPTION * (1.15 - dye_hue(dye)), cover);
    vec3 passed = exp(-absorption * run / length(tank));
    // Even a drop scatters some light, or it would vanish against the dark.
    float cloudiness = 1.0 - 0.8 * exp(-mix(4.0, 16.0, cover) * run / length(tank));
    vec3 murk = mix(MURK, 0.5 * dye_hue(dye), cover) * (0.75 + 0.45 * dot(normal, TO_SUN));
    return read_light(scene, place) * passed + murk * cloudiness;
}

vec3 surface_normal(vec3 point, float away) {
    vec3 normal =
        normalize(cross(tangent(point, away, ivec2(1, 0)), tangent(point, away, ivec2(0, 1))));
    // Smoothing rounds the surface off towards the glass, where the level has the better slope.
    vec2 from_walls = min(point.xz, tank.xz - point.xz) / spacing;
    float by_glass = (1.0 - smoothstep(1.0, 3.5, min(from_walls.x, from_walls.y))) *
                     (1.0 - smoothstep(0.8, 1.6, abs(point.y - level_at(point.xz)) / spacing));
    vec2 slope = level_slope(point.xz);
    normal = mix(normal, normalize(vec3(-slope.x, 1.0, -slope.y)), by_glass);
    normal.xz += normal.y * ripples(point.xz);
    return normalize(normal);
}

vec3 water(vec3 ray, vec2 front, float entry) {
    vec3 glass = eye + entry * ray;
    float depth = level_at(glass.xz) - glass.y;
    float from_glass = (front.x - entry) / spacing;
    bool is_cut = from_glass < (depth > 0.0 ? 2.0 : -0.3);
    vec3 point = is_cut ? glass : eye + front.x * ray;
    vec3 normal = is_cut ? tank_normal(glass) : surface_normal(point, front.x);

    float fresnel = 0.03 + 0.97 * pow(1.0 - clamp(-dot(ray, normal), 0.0, 1.0), 5.0);
    vec3 light = seen_through(point, ray, normal, entry);
    light = is_cut ? light * CUT : mix(light, sky(reflect(ray, normal)), min(fresnel, 0.6));
    // Water that stands up is lit from all round.
    light += is_cut ? vec3(0.0) : 1.5 * MURK * (1.0 - max(normal.y, 0.0));
    float white = lace((point.xz + 0.7 * point.y) / spacing * 0.8, is_cut ? 0.0 : front.y);
    light =
        mix(light, FOAM * mix(SHADED_FOAM, vec3(1.1), max(dot(normal, TO_SUN), 0.0)), 0.9 * white);

    float waterline = (1.0 - smoothstep(0.3, 2.0, abs(depth) / pixel_width(entry))) *
                      (1.0 - smoothstep(1.5, 2.5, from_glass));
    return mix(light, vec3(0.45, 0.85, 1.0), 0.6 * waterline);
}

// How far a ray passes from the tank's edges that meet at the corner nearest to a point.
float from_corner_edges(vec3 ray, vec3 point) {
    vec3 to_corner = step(0.5 * tank, point) * tank - eye;
    vec3 gaps = abs(cross(to_corner, ray)) / sqrt(1.0001 - ray * ray);
    return min(gaps.x, min(gaps.y, gaps.z));
}

void main() {
    vec3 ray = ray_through(uv);
    vec2 span = tank_span(ray);
    vec3 light = read_light(scene, uv);
    float behind = scene_distance(uv);
    vec2 front = read_surface(surface, ivec2(gl_FragCoord.xy));
    if (span.x < span.y && max(span.x, front.x) < behind)
        light = water(ray, front, span.x);

    // The near walls are glass, of which only the edges show.
    float pixel = pixel_width(span.x);
    vec3 entry = eye + span.x * ray;
    if (span.x < min(span.y, behind) + 8.0 * pixel && from_tank_edge(entry) < 3.5 * pixel) {
        float gap = from_corner_edges(ray, entry) / pixel;
        light = mix(light, vec3(0.45, 0.6, 0.8), 0.2 * (1.0 - smoothstep(0.0, 1.3, gap)));
    }
    color = vec4(to_screen(light) + dither(), 1.0) * float(!SEE_THROUGH || span.x < span.y);
}
