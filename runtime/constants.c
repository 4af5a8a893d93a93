// Read-only values that interfaces and strings share, to save allocating them.
#include "runtime/builtin.h"

#define FOUR_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#define SIXTEEN_FROM(n) FOUR_FROM(n), FOUR_FROM((n) + 4), FOUR_FROM((n) + 8), FOUR_FROM((n) + 12)
#define SIXTY_FOUR_FROM(n)                                                                         \
    SIXTEEN_FROM(n), SIXTEEN_FROM((n) + 16), SIXTEEN_FROM((n) + 32), SIXTEEN_FROM((n) + 48)

const uint64_t SmallNumbers[256] = {
    SIXTY_FOUR_FROM(0),
    SIXTY_FOUR_FROM(64),
    SIXTY_FOUR_FROM(128),
    SIXTY_FOUR_FROM(192),
};

const Slice ZeroHeader = {0};
