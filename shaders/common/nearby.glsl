// Finds the items of a list that reach a workgroup's tile, so that thousands of them cost one pass
// and each cell looks only at those near it. Define NEARBY_LIST as a buffer of structs that have a
// `reach`, and NEARBY_LIMIT as its greatest length.

shared uint nearby_bits[NEARBY_LIMIT / 32];

// Each cell looks at so few sooner than a workgroup could sort them out.
const int nearby_few = 6;

// Every invocation calls. Each covers one cell.
void find_nearby(int count) {
    if (count <= nearby_few)
        return;
    const int invocations = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);
    int self = int(gl_LocalInvocationIndex);
    for (int word = self; word * 32 < count; word += invocations)
        nearby_bits[word] = 0u;
    barrier();

    ivec2 first = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy);
    ivec2 end = first + ivec2(gl_WorkGroupSize.xy);
    for (int i = self; i < count; i += invocations) {
        window reach = NEARBY_LIST[i].reach;
        if (reach.x0 < end.x && reach.x1 > first.x && reach.y0 < end.y && reach.y1 > first.y)
            atomicOr(nearby_bits[i / 32], 1u << (i % 32));
    }
    barrier();
}

// The first item from `first` on that may be near, or at least `count` if there is none.
int next_nearby(int first, int count) {
    if (count <= nearby_few)
        return first;
    for (; first < count; first = (first | 31) + 1) {
        uint bits = nearby_bits[first / 32] >> (first % 32);
        if (bits != 0u)
            return first + findLSB(bits);
    }
    return count;
}
