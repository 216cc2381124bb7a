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
const vec3 MURK = vec3(0.004, 0.11, 0.24);

float scene_distance(vec2 place) {
    return far * texture(scene_depths, place).r;
}

// A dusk with two soft lamps, behind the tank and beside it.
vec3 sky(vec3 way) {
    vec3 light = mix(vec3(0.2, 0.36, 0.55), vec3(0.4, 0.62, 1.0), smoothstep(0.0, 0.7, way.y));
    light +=
        vec3(5.0, 5.2, 5.5) * smoothstep(0.9, 0.985, dot(way, normalize(vec3(-0.1, 0.72, -0.7))));
    light +=
        vec3(3.0, 2.6, 2.0) * smoothstep(0.92, 0.99, dot(way, normalize(vec3(0.8, 0.55, -0.1))));
    light += vec3(60.0, 54.0, 44.0) * smoothstep(0.992, 0.998, dot(way, TO_SUN));
    return light * smoothstep(-0.25, 0.05, way.y);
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
    run = clamp(scene_distance(place) - front, 0.0, run) + 0.5 * spacing;

    vec3 dye = texture(dyes, uv).rgb / max(texture(lengths, uv).r, 0.002);
    float cover = dye_cover(dye);
    vec3 absorption = mix(ABSORPTION, DYE_ABSORPTION * (1.15 - dye_hue(dye)), cover);
    vec3 passed = exp(-absorption * run / length(tank));
    // Even a drop scatters some light, or it would vanish against the dark.
    float cloudiness = 1.0 - 0.8 * exp(-mix(4.0, 16.0, cover) * run / length(tank));
    vec3 murk = mix(MURK, 0.5 * dye_hue(dye), cover) * (0.75 + 0.45 * dot(normal, TO_SUN));
    return read_light(scene, place) * passed + murk * cloudiness;
}

vec3 water(vec3 ray, vec2 front, float entry) {
    vec3 point = eye + max(front.x, entry) * ray;
    vec3 normal = normalize(
        cross(tangent(point, front.x, ivec2(1, 0)), tangent(point, front.x, ivec2(0, 1))));
    float foam = front.y;
    if (front.x < entry + 0.02 * spacing) {
        normal = tank_normal(point);
        foam *= 0.4;
    }
    float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(-dot(ray, normal), 0.0, 1.0), 5.0);
    vec3 light =
        mix(seen_through(point, ray, normal, entry), sky(reflect(ray, normal)), min(fresnel, 0.6));
    float white = lace((point.xz + 0.7 * point.y) / spacing * 0.8, foam);
    return mix(light, FOAM * (0.62 + 0.35 * dot(normal, TO_SUN)), 0.9 * white);
}

void main() {
    vec3 ray = ray_through(uv);
    vec2 span = tank_span(ray);
    vec3 light = read_light(scene, uv);
    float behind = scene_distance(uv);
    if (span.x < span.y && span.x < behind) {
        vec2 front = read_surface(surface, ivec2(gl_FragCoord.xy));
        if (front.x < behind)
            light = water(ray, front, span.x);
        // The near walls are glass, of which only the edges show.
        float from_edge = from_tank_edge(eye + span.x * ray) / pixel_width(span.x);
        light = mix(light, vec3(0.45, 0.6, 0.8), 0.22 * (1.0 - smoothstep(0.3, 1.8, from_edge)));
    }
    color = vec4(to_screen(light) + dither(), 1.0);
}
