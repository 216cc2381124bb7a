// Sums of integers over a workgroup. Every invocation calls each at most once.
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x = 256) in;

const int lanes = int(gl_WorkGroupSize.x);
shared int whole_sum;
shared int running[2][lanes];

int sum_of_all(int value) {
    if (gl_LocalInvocationIndex == 0)
        whole_sum = 0;
    barrier();
    int part = subgroupAdd(value);
    if (subgroupElect())
        atomicAdd(whole_sum, part);
    barrier();
    return whole_sum;
}

// By Hillis and Steele's scan.
int sum_of_earlier(int value) {
    int lane = int(gl_LocalInvocationIndex);
    int sum = value;
    unrolled_for (int level = 0; 1 << level < lanes; level++) {
        running[level % 2][lane] = sum;
        barrier();
        sum += lane >= 1 << level ? running[level % 2][lane - (1 << level)] : 0;
    }
    return sum - value;
}
