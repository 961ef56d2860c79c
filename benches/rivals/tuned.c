/* Tuned scalar C: large reads, no branch on the data, and forced order on the packed board.
 * It trusts its input to be a count and then clean lines. */

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "puzzle.h"

enum { BUFFER = 1 << 16, LONGEST_LINE = 48 };

static char input[BUFFER + LONGEST_LINE], output[BUFFER];

static int solve(uint32_t board) {
    int presses = 0;
#pragma GCC unroll 10
    for (int step = 0; step < SWITCHES; step++) {
        const int *clocks = WIRING[FORCED_SWITCH[step]];
        uint32_t times = -(board >> 2 * FORCING_CLOCK[step]) & 3, move = 0;
#pragma GCC unroll 5
        for (int nth = 0; nth < 5; nth++) {
            if (clocks[nth] < 0) break;
            move |= 1u << 2 * clocks[nth];
        }
        move *= times;
        board = board ^ move ^ (board & move & 0x55555555) << 1;
        presses += (int)times;
    }
    return board ? -1 : presses;
}

static char *print(char *out, int presses) {
    int tens = presses < 0 ? '-' : '0' + presses / 10;
    *out = (char)tens;
    out += tens != '0';
    *out++ = (char)(presses < 0 ? '1' : '0' + presses % 10);
    *out++ = '\n';
    return out;
}

int main(void) {
    static const uint8_t TURNS[256] = {['3'] = 1, ['6'] = 2, ['9'] = 3};
    if (!fgets(input, BUFFER, stdin)) return 1;
    size_t kept = 0, fresh;
    while ((fresh = fread(input + kept, 1, BUFFER - kept, stdin)) > 0) {
        char *at = input, *end = input + kept + fresh, *lines_end = end, *out = output;
        while (lines_end > input && lines_end[-1] != '\n') lines_end--;
        while (at < lines_end) {
            uint32_t board = 0;
            for (int clock = 0; clock < CLOCKS; clock++) {
                board |= (uint32_t)TURNS[(uint8_t)*at] << 2 * clock;
                at += 2 + (*at == '1');
            }
            out = print(out, solve(board));
        }
        fwrite(output, 1, (size_t)(out - output), stdout);
        kept = (size_t)(end - lines_end);
        memmove(input, lines_end, kept);
    }
    return 0;
}
