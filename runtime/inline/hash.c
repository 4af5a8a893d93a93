// The pieces from which the compiler builds each type's hasher.
#include "runtime/hash.h"

GO_CALL uintptr_t HashMemory(const void *bytes, uintptr_t seed, uintptr_t size) {
    return HashFixed(bytes, seed, size);
}

GO_CALL uintptr_t HashString(String text, uintptr_t seed) {
    return HashText(text, seed);
}

GO_CALL uintptr_t HashFloat(double value, uintptr_t seed) {
    if (UNLIKELY(value != value))
        return NextRandom(); // no two NaNs are equal, so they must not pile up in one bucket
    double canonical = value == 0 ? 0 : value;
    return HashWord(LoadWord(&canonical, sizeof canonical), seed);
}
