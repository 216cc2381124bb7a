// The entropy coding of a sheet's symbols and of its mask.
#pragma once

#include "protocol/codec/coder.h"
#include "protocol/codec/film/sheet.h"

// Writes or reads one band, whose first row `symbols` is. Returns whether any is not zero.
bool code_symbols(coder *c, const sheet *s, int band, texel *symbols, slab *scratch);

// Writes or reads a mask, given the last one, which a fresh mask ignores. A reader reads in place,
// and gives the same for both.
void code_mask(coder *c, const sheet *s, bool is_fresh, const dark_block *earlier,
               dark_block *mask);
