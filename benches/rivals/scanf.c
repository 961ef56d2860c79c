/* The fastest kind of published solution: scanf, and forced order. */

#include "judge.h"

static int solve(int turns[CLOCKS]) {
    int presses = 0;
    for (int step = 0; step < SWITCHES; step++) {
        int times = -turns[FORCING_CLOCK[step]] & 3;
        press(turns, FORCED_SWITCH[step], times);
        presses += times;
    }
    return is_solved(turns) ? presses : -1;
}
