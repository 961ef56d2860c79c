/* Answers a board a line, from the exported header.
 *
 *     clocksync export --format c -o clocksync.h
 *     cc -I. -o embed examples/embed.c
 *     tail -n +2 examples/sample.txt | ./embed
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clocksync.h"

/* Packs a line of 16 hours. Returns 0 if it is anything else. */
static int pack(char *line, uint32_t *board) {
    *board = 0;
    for (int clock = 0; clock < 16; clock++) {
        char *end;
        const long hour = strtol(line, &end, 10);
        if (end == line || hour < 0 || hour > 12 || hour % 3 != 0) return 0;
        *board |= (uint32_t)(hour / 3 % 4) << (2 * clock);
        line = end;
    }
    return line[strspn(line, " \r\n")] == '\0';
}

int main(void) {
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        uint32_t board;
        if (!pack(line, &board)) {
            fputs("expected 16 hours a line, each 12, 3, 6 or 9\n", stderr);
            return 1;
        }
        printf("%d\n", clocksync_min_presses(board));
    }
    return 0;
}
