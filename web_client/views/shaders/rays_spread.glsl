// The second half: it joins those short ways into the whole, of which the nearer count for more.

uniform sampler2D source;

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (float tap = 0.0; tap < RAY_TAPS; tap++) {
        vec4 root = texture(source, towards_sun(tap / RAY_TAPS));
        float weight = RAY_TAPS - tap;
        sum += weight * root * root;
        total += weight;
    }
    color = sqrt(sum / total);
}
