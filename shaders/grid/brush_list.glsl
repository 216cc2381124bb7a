// Finds the brushes that reach a workgroup's tile, so that hundreds of them cost one pass and each
// cell looks only at those near it. Reads `brushes`.

shared uint nearby_brushes[MAX_BRUSHES / 32];

// Every invocation calls.
void find_nearby_brushes(int count, window tile) {
    const int invocations = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);
    int self = int(gl_LocalInvocationIndex);
    for (int word = self; word * 32 < count; word += invocations)
        nearby_brushes[word] = 0u;
    barrier();

    for (int i = self; i < count; i += invocations) {
        window reach = brushes[i].reach;
        if (reach.x0 < tile.x1 && reach.x1 > tile.x0 && reach.y0 < tile.y1 && reach.y1 > tile.y0)
            atomicOr(nearby_brushes[i / 32], 1u << (i % 32));
    }
    barrier();
}

// The first nearby brush from `first` on, or at least `count` if there is none.
int next_nearby_brush(int first, int count) {
    for (; first < count; first = (first | 31) + 1) {
        uint bits = nearby_brushes[first / 32] >> (first % 32);
        if (bits != 0u)
            return first + findLSB(bits);
    }
    return count;
}
