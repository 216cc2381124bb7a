// Native bodies of the integer kernels in shaders/film/kernels.h. They are a decoder's own code.

#include "shaders/film/kernels.h"
#include "sim/compute/native.h"

#define for_each_row(y) for (int y = rows.first_row; y < rows.end_row; y++)

NATIVE(film_predict) {
    for_each_row(y) {
        size_t first = sheet_row(&params, y);
        sheet_predict_row(&params, k.earlier, k.flow, y, &k.now[first]);
        sheet_subtract_row(&params, &k.source[first], &k.now[first], &k.residual[first]);
        sheet_darken_row(&params, k.mask, y, &k.residual[first]);
    }
}

// A band's columns all go to the call that has its first row.
NATIVE(film_lift) {
    const sheet *plan = &params.plan;
    int length = level_length(plan->width, params.level);
    for_each_row(item) {
        int y = item << params.level;
        const texel *from = &k.from[sheet_row(plan, y)];
        texel *to = &k.to[sheet_row(plan, y)];
        if (!params.is_columns)
            (params.is_merge ? wavelet_merge_row : wavelet_split_row)(from, to, length);
        else if (y % plan->band_rows == 0)
            (params.is_merge ? wavelet_merge_columns : wavelet_split_columns)(
                plan, y / plan->band_rows, params.level, from, to);
    }
}

NATIVE(film_quantise) {
    for_each_row(y) {
        size_t first = sheet_row(&params, y);
        sheet_quantise_row(&params, y, &k.coefficients[first], &k.symbols[first]);
    }
}

NATIVE(film_finish) {
    for_each_row(y) {
        size_t first = sheet_row(&params, y);
        sheet_add_row(&params, &k.residual[first], &k.now[first]);
        sheet_darken_row(&params, k.mask, y, &k.now[first]);
    }
}

NATIVE(film_compare) {
    const int16_t top = params.use == SHEET_DYE ? FILM_ONE : FILM_TOP;
    for_each_row(y) {
        for (int run = 0; run < rows.width; run++) {
            size_t first = sheet_row(&params, y) + (size_t)run * ERROR_RUN;
            const int16_t *source = (const int16_t *)&k.source[first];
            const int16_t *now = (const int16_t *)&k.now[first];
            int count = 4 * min(params.width - run * ERROR_RUN, ERROR_RUN);
            float sum = 0;
#pragma omp simd reduction(+ : sum)
            for (int i = 0; i < count; i++) {
                int16_t error =
                    (int16_t)((source[i] < top ? source[i] : top) - (now[i] < top ? now[i] : top));
                sum += (float)(error * error);
            }
            k.errors[y * rows.width + run] = sum;
        }
    }
}
