// Adds up values by region, into `totals`: three fixed sums for each. Most tiles lie in one region,
// whose values are summed in the workgroup and added once. Those of others are added as they come.
#include "shaders/common/reduce.glsl"

int held_region = 0;
vec4 held_sum = vec4(0.0);

void add_to_total(int region, int which, float value) {
    if (region != 0 && value != 0.0)
        FIXED_ADD(totals[3 * region + which], value);
}

void add_to_totals(int region, vec4 sum) {
    for (int i = 0; i < 3; i++)
        add_to_total(region, i, sum[i]);
}

void add_in_region(int region, vec4 value) {
    if (region == 0)
        return;
    if (region != held_region) {
        add_to_totals(held_region, held_sum);
        held_region = region;
        held_sum = vec4(0.0);
    }
    held_sum += value;
}

// Every invocation calls.
void finish_region_sums(int tile) {
    int main_region = tile_region(tile);
    if (main_region == MIXED_REGIONS)
        main_region = int(workgroup_reduce(vec4(held_region)).w);
    bool is_main = held_region == main_region;
    if (!is_main)
        add_to_totals(held_region, held_sum);
    vec4 total = workgroup_reduce(is_main ? held_sum : vec4(0.0));
    int i = int(gl_LocalInvocationIndex);
    if (i < 3)
        add_to_total(main_region, i, total[i]);
}
