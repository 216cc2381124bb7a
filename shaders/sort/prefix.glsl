// Sums of integers over a workgroup. Every invocation calls.
layout(local_size_x = 256) in;

const int lanes = int(gl_WorkGroupSize.x);
shared int running[lanes];

// Hillis and Steele's scan. Afterwards `running` holds each invocation's inclusive sum.
void sum_across(int value) {
    int lane = int(gl_LocalInvocationIndex);
    barrier();
    running[lane] = value;
    for (int stride = 1; stride < lanes; stride *= 2) {
        barrier();
        value += lane >= stride ? running[lane - stride] : 0;
        barrier();
        running[lane] = value;
    }
    barrier();
}
