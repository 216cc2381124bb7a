void main() {
    color = vec4(1.0);
}
