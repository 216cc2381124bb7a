// The shadow map needs only depths.

void main() {
    color = vec4(0.0);
}
