// A particle as a ball of one colour. It is lit from the eye, so that its middle has just that
// colour.

void main() {
    Chord chord = cross_ball();
    gl_FragDepth = (chord.middle - reach * chord.half_share) / far;
    color = pack_light(tint * mix(0.35, 1.0, chord.half_share));
}
