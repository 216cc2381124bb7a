// Finds the items of a list that reach a workgroup's tile, so that thousands of them cost one pass
// and each cell looks only at those near it. Define NEARBY_LIST as a buffer of structs that have a
// `reach`, and NEARBY_LIMIT as its greatest length.

shared uint nearby_bits[NEARBY_LIMIT / 32];

// An invocation with one cell looks at so few sooner than a workgroup could sort them out.
const int nearby_few = 6;
bool are_sorted_out;

bool reaches_tile(window reach, ivec2 tile) {
    ivec2 first = OWN_GROUP * tile;
    ivec2 end = first + tile;
    return reach.x0 < end.x && reach.x1 > first.x && reach.y0 < end.y && reach.y1 > first.y;
}

// Every invocation calls. The tile is the cells that the workgroup covers.
void find_nearby(int count, ivec2 tile) {
    are_sorted_out = count > nearby_few || tile != ivec2(gl_WorkGroupSize.xy);
    if (!are_sorted_out)
        return;
    const int invocations = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);
    int self = int(gl_LocalInvocationIndex);
    for (int word = self; word * 32 < count; word += invocations)
        nearby_bits[word] = 0u;
    barrier();

    for (int i = self; i < count; i += invocations) {
        if (reaches_tile(NEARBY_LIST[i].reach, tile))
            atomicOr(nearby_bits[i / 32], 1u << (i % 32));
    }
    barrier();
}

// The first item from `first` on that may be near, or at least `count` if there is none.
int next_nearby(int first, int count) {
    if (!are_sorted_out)
        return first;
    for (; first < count; first = (first | 31) + 1) {
        uint bits = nearby_bits[first / 32] >> (first % 32);
        if (bits != 0u)
            return first + findLSB(bits);
    }
    return count;
}
