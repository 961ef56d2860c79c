/* The frame of a judge submission: scanf in, printf out. The includer defines solve. */

#include <stdio.h>

#include "puzzle.h"

/* Takes each clock as quarter turns past 12. Returns the fewest presses, or -1. */
static int solve(int turns[CLOCKS]);

static void press(int turns[CLOCKS], int which, int times) {
    for (const int *clock = WIRING[which]; *clock >= 0; clock++)
        turns[*clock] = (turns[*clock] + times) & 3;
}

static int is_solved(const int turns[CLOCKS]) {
    for (int clock = 0; clock < CLOCKS; clock++)
        if (turns[clock]) return 0;
    return 1;
}

int main(void) {
    long cases;
    if (scanf("%ld", &cases) != 1) return 1;
    while (cases--) {
        int turns[CLOCKS];
        for (int clock = 0; clock < CLOCKS; clock++) {
            int hour;
            if (scanf("%d", &hour) != 1) return 1;
            turns[clock] = hour / 3 & 3;
        }
        printf("%d\n", solve(turns));
    }
    return 0;
}
