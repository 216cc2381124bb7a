// The far side of a particle: how far past the ray's entry into the tank, in diagonals of the tank.

void main() {
    Chord chord = cross_ball();
    float away = chord.middle + 0.5 * spacing * chord.half_share;
    color = vec4((away - tank_span(chord.ray).x) / length(tank));
}
