/* Answers a board a line, from the exported header. A count may come first, and
 * blank lines are skipped.
 *
 *     clocksync export --format c -o clocksync.h
 *     cc -I. -o embed examples/embed.c
 *     ./embed < examples/sample.txt
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clocksync.h"

/* Returns how many numbers a line has, or -1 if it has over 16 or any other text. */
static int read_numbers(char *line, int numbers[16]) {
    int found = 0;
    for (char *end; found < 16; line = end) {
        const long number = strtol(line, &end, 10);
        if (end == line) break;
        numbers[found++] = number < 0 || number > 12 ? -1 : (int)number;
    }
    return line[strspn(line, " \t\r\n")] == '\0' ? found : -1;
}

int main(void) {
    char line[256];
    long rows = 0;
    while (fgets(line, sizeof line, stdin)) {
        int hours[16];
        uint32_t board;
        const int found = read_numbers(line, hours);
        if (found == 0 || (++rows == 1 && found == 1)) continue;
        if (found != 16 || !clocksync_pack(hours, &board)) {
            fputs("expected 16 hours a line, each 12, 3, 6 or 9\n", stderr);
            return 1;
        }
        printf("%d\n", clocksync_min_presses(board));
    }
    return 0;
}
