/* The textbook solution: try all 4^10 press vectors for each case. */

#include <stdio.h>

#include "puzzle.h"

static void press(int turns[CLOCKS], int which, int times) {
    for (const int *clock = WIRING[which]; *clock >= 0; clock++)
        turns[*clock] = (turns[*clock] + times) & 3;
}

static int is_solved(const int turns[CLOCKS]) {
    for (int clock = 0; clock < CLOCKS; clock++)
        if (turns[clock]) return 0;
    return 1;
}

enum { UNSOLVABLE = 1000 };

static int search(int turns[CLOCKS], int which) {
    if (which == SWITCHES) return is_solved(turns) ? 0 : UNSOLVABLE;
    int best = UNSOLVABLE;
    for (int times = 0; times < 4; times++) {
        int presses = times + search(turns, which + 1);
        if (presses < best) best = presses;
        press(turns, which, 1);
    }
    return best;
}

static int solve(int turns[CLOCKS]) {
    int best = search(turns, 0);
    return best < UNSOLVABLE ? best : -1;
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
