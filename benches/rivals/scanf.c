/* The fastest kind of published solution: scanf, and forced order.
 * This one file can be submitted to the judge, as C or as C++. */

#include <stdio.h>

/* Each switch in its turn. Its first clock is one that no later switch moves, and -1 ends it. */
static const int SWITCHES[10][6] = {
    {8, 6, 7, 10, 12, -1}, {11, 3, 7, 9, -1},     {13, 3, 4, 5, 9, -1}, {6, 0, 4, 5, 7, -1},
    {10, 4, 14, 15, -1},   {7, 4, 5, 14, 15, -1}, {4, 1, 2, 3, 5, -1},  {1, 0, 2, -1},
    {3, 14, 15, -1},       {14, 0, 2, 15, -1},
};

int main(void) {
    long cases;
    if (scanf("%ld", &cases) != 1) return 1;
    while (cases--) {
        int hours[16], presses = 0, left = 0;
        for (int clock = 0; clock < 16; clock++)
            if (scanf("%d", &hours[clock]) != 1) return 1;
        for (int turn = 0; turn < 10; turn++) {
            const int times = -(hours[SWITCHES[turn][0]] / 3) & 3;
            for (const int *clock = SWITCHES[turn]; *clock >= 0; clock++) hours[*clock] += 3 * times;
            presses += times;
        }
        for (int clock = 0; clock < 16; clock++) left |= hours[clock] % 12;
        printf("%d\n", left ? -1 : presses);
    }
    return 0;
}
