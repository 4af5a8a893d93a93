// The cpuid instruction, from which internal/cpu reads the processor's name.
#include "runtime/library.h"

#include <cpuid.h>

GO_CALL ProcessorFacts IdentifyProcessor(uint32_t leaf, uint32_t subleaf) {
    uint32_t words[4];
    __cpuid_count(leaf, subleaf, words[0], words[1], words[2], words[3]);
    return (ProcessorFacts){words[0], words[1], words[2], words[3]};
}
