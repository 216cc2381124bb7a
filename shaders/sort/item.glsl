// For a kernel that runs over a list, with one invocation an item.
layout(local_size_x = 128) in;

int own_item() {
    return int(gl_GlobalInvocationID.y * ITEMS_PER_ROW + gl_GlobalInvocationID.x);
}
