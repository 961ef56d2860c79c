/* The puzzle's wiring, and the order in which clocks force the switches. */

enum { CLOCKS = 16, SWITCHES = 10 };

/* The clocks of each switch, ended by -1. */
static const int WIRING[SWITCHES][6] = {
    {0, 1, 2, -1},         {3, 7, 9, 11, -1},  {4, 10, 14, 15, -1}, {0, 4, 5, 6, 7, -1},
    {6, 7, 8, 10, 12, -1}, {0, 2, 14, 15, -1}, {3, 14, 15, -1},     {4, 5, 7, 14, 15, -1},
    {1, 2, 3, 4, 5, -1},   {3, 4, 5, 9, 13, -1},
};

static const int FORCED_SWITCH[SWITCHES] = {4, 1, 9, 3, 2, 7, 8, 0, 6, 5};
static const int FORCING_CLOCK[SWITCHES] = {8, 11, 13, 6, 10, 7, 4, 1, 3, 14};
