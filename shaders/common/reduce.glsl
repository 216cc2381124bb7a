// Sums over a workgroup, in an order that is fixed on any one device. Every invocation calls.
#extension GL_KHR_shader_subgroup_arithmetic : require

// Enough for any subgroup size.
shared vec4 subgroup_results[gl_WorkGroupSize.x * gl_WorkGroupSize.y];

// The sums of the first three components and the largest of the fourth.
vec4 workgroup_reduce(vec4 value) {
    vec4 partial = vec4(subgroupAdd(value.xyz), subgroupMax(value.w));
    barrier();
    if (subgroupElect())
        subgroup_results[gl_SubgroupID] = partial;
    barrier();

    vec4 result = subgroup_results[0];
    for (uint i = 1; i < gl_NumSubgroups; i++)
        result = reduce_pair(result, subgroup_results[i]);
    return result;
}
