// A mote, as a square around it and its tail.

// Where it is and where its colour is from, in metres.
layout(location = 0) in vec4 places;
// These lengths are in grains.
layout(location = 1) in vec2 trail;
// Its kind, its radius and its opacity.
layout(location = 2) in vec3 style;

uniform vec2 world_size;
uniform float grain;
uniform vec2 pixels;

// In pixels.
flat out vec2 head;
flat out vec2 tail;
flat out float radius;
flat out vec2 origin;
flat out float kind;
flat out float opacity;

void main() {
    float scale = grain * pixels.x / world_size.x;
    head = places.xy / world_size * pixels;
    tail = scale * trail;
    radius = scale * style.y;
    origin = places.zw / world_size;
    kind = style.x;
    opacity = style.z;
    gl_Position = vec4(2.0 * (head + 0.5 * tail) / pixels - 1.0, 0.0, 1.0);
    gl_PointSize = length(tail) + 2.0 * radius + 2.0;
}
