// Quick random numbers: a counter for each thread, scrambled by one wide multiplication.
#include "runtime/hash.h"
#include "runtime/thread.h"

GO_CALL uint64_t NextRandom(void) {
    uint64_t counter = THREAD->random += 0x9E3779B97F4A7C15;
    return FoldProduct(counter, counter ^ 0xBB67AE8584CAA73B);
}
