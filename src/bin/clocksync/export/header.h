#ifndef CLOCKSYNC_H
#define CLOCKSYNC_H

#include <stdint.h>

/* C++ shares one table among translation units. In C, each that calls the lookup has its own. */
#ifdef __cplusplus
#define CLOCKSYNC_INLINE inline
#else
#define CLOCKSYNC_INLINE static inline
#endif

/* The fewest presses that bring every clock to 12, or -1.
 * Clock i is bits 2i and 2i+1 of the board: 12 o'clock is 0, 3 is 1, 6 is 2 and 9 is 3. */
CLOCKSYNC_INLINE int clocksync_min_presses(uint32_t board) {
    static const uint32_t table[1048576] = {0 /* entries */};
    const uint32_t rotated = board << 2 | board >> 30;
    const uint32_t entry = table[rotated & 0xFFFFF];
    return (entry ^ rotated) >> 20 == 0 ? (int)(entry & 0x1F) : -1;
}

/* Packs 16 hours, row by row, into a board, and returns 1.
 * Returns 0, and leaves the board alone, if any hour is not 12, 3, 6, 9 or 0. */
CLOCKSYNC_INLINE int clocksync_pack(const int hours[16], uint32_t *board) {
    uint32_t packed = 0;
    for (int clock = 0; clock < 16; clock++) {
        const int hour = hours[clock];
        if (hour < 0 || hour > 12 || hour % 3 != 0) return 0;
        packed |= (uint32_t)(hour / 3 % 4) << (2 * clock);
    }
    *board = packed;
    return 1;
}

#undef CLOCKSYNC_INLINE

#endif
