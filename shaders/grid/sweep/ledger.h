// Adds to `ledgers`.
#ifndef SHADERS_GRID_SWEEP_LEDGER_H
#define SHADERS_GRID_SWEEP_LEDGER_H

FORMULA void enter(WRITES(fixed_sum, ledgers), int region, int entry, vec4 amount) {
    for (int i = 0; i < 3 && region != 0; i++) {
        if (amount[i] != 0.0f)
            FIXED_ADD(ledgers[region * LEDGER_SIZE + entry + i], amount[i]);
    }
}

#endif
