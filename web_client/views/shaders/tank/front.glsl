// The near side of a particle.

void main() {
    Chord chord = cross_ball();
    float away = chord.middle - reach * chord.half_share;
    gl_FragDepth = away / far;
    color = pack_surface(away, foam);
}
