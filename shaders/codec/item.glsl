layout(local_size_x = CODEC_ROW) in;

int own_item() {
    return int(gl_GlobalInvocationID.y * CODEC_ROW + gl_GlobalInvocationID.x);
}
