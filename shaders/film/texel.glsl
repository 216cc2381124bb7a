// A texel is four signed 16-bit elements, of which the last is zero.

ivec3 unpacked(texel t) {
    return ivec3(wrap16(int(t.x)), int(t.x) >> 16, wrap16(int(t.y)));
}

texel packed_texel(ivec3 elements) {
    uvec3 bits = uvec3(elements) & 0xffffu;
    return texel(bits.x | bits.y << 16, bits.z);
}

// With the lowest row in the low byte.
bool is_dark_in(dark_block block, ivec2 at) {
    int bit = at.y % DARK_SIDE * DARK_SIDE + at.x % DARK_SIDE;
    return ((bit < 32 ? block.x : block.y) >> (bit & 31) & 1u) == 1u;
}

int block_index(sheet plan, ivec2 at) {
    return at.y / DARK_SIDE * ((plan.width + DARK_SIDE - 1) / DARK_SIDE) + at.x / DARK_SIDE;
}

bool is_on_sheet(sheet plan, ivec2 at) {
    return at.x < plan.width && at.y < plan.height;
}

int texel_index(sheet plan, ivec2 at) {
    return at.y * plan.width + at.x;
}
