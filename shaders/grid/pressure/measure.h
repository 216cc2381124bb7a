// The work of pressure_measure on one cell, with its left and bottom faces.
#ifndef SHADERS_GRID_PRESSURE_MEASURE_H
#define SHADERS_GRID_PRESSURE_MEASURE_H

// a.Ab, as far as those two faces go: the weighted product of the differences across them.
#define FACE_PRODUCT(a, b, i, stride)                                                              \
    (x_weights[i] * (a[i] - a[(i)-1]) * (b[i] - b[(i)-1]) +                                        \
     y_weights[i] * (a[i] - a[(i) - (stride)]) * (b[i] - b[(i) - (stride)]))

#endif
