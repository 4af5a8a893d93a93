// The rule by which append chooses a capacity.
#include "runtime/builtin.h"
#include "runtime/growth.h"
#include "tests/unit/unit.h"

// walk lists the capacities that a slice goes through as elements are appended one at a time.
static const char *walk(Growth growth, int64_t length) {
    static char text[1024];
    int used = 0;
    while (growth.oldCapacity < length) {
        growth.needed = growth.oldCapacity + 1;
        growth.oldCapacity = GrownCapacity(growth);
        used += snprintf(text + used, sizeof text - used, " %lld", (long long)growth.oldCapacity);
    }
    return text + 1;
}

static int64_t grownInts(int64_t oldCapacity, int64_t needed) {
    return GrownCapacity((Growth){.oldCapacity = oldCapacity, .needed = needed, .elemSize = 8});
}

TEST(doublesUpTo1024ThenAddsQuarters) {
    CHECK_STRING(walk((Growth){.elemSize = 8}, 10000),
                 "1 2 4 8 16 32 64 128 256 512 1024 1280 1696 2304 3072 4096 5120 7168 9216 12288");
}

TEST(fillsTheSizeClass) {
    CHECK_STRING(walk((Growth){.elemSize = 1}, 2000), "8 16 32 64 128 256 512 1024 1280 1792 2304");
    CHECK_STRING(walk((Growth){.elemSize = 3}, 2000), "2 5 10 21 42 85 170 341 682 1365 1792 2261");
    CHECK_STRING(walk((Growth){.elemSize = 104}, 2000),
                 "1 2 4 8 17 39 78 157 315 630 1260 1575 1969 2520");
}

TEST(largeRequestGetsWhatItNeeds) {
    CHECK_INT(grownInts(2, 5), 6);
    CHECK_INT(grownInts(1024, 2049), 2304);
}

TEST(oldCapacityChoosesTheRule) {
    CHECK_INT(grownInts(1023, 1024), 2048);
    CHECK_INT(grownInts(1024, 1025), 1280);
    CHECK_INT(grownInts(1024, 2024), 2560);
}

TEST(smoothRuleMatchesGo126) {
    CHECK_STRING(walk((Growth){.elemSize = 8, .smooth = true}, 5000),
                 "1 2 4 8 16 32 64 128 256 512 848 1280 1792 2560 3408 5120");
    CHECK_STRING(walk((Growth){.elemSize = 16, .hasPointers = true, .smooth = true}, 1000),
                 "1 2 4 8 16 32 71 143 303 591 1023");
}

TEST(impossibleSizesAreRefused) {
    CHECK_INT(grownInts(INT64_MAX, INT64_MIN), -1);
    CHECK_INT(grownInts(0, INT64_MAX), -1);
    CHECK_INT(grownInts(0, (int64_t)1 << 46), -1);
}

TEST(largeSizesRoundToPages) {
    CHECK_INT(RoundUpToSizeClass(32768), 32768);
    CHECK_INT(RoundUpToSizeClass(32769), 40960);
}
