/* The textbook solution: try all 4^10 press vectors for each case. */

#include "judge.h"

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
