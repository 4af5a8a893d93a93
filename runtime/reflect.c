// The program's tables, as package reflect reads them.
#include "runtime/builtin.h"
#include "runtime/library.h"

extern const Descriptor *linkedTypes[] __asm__("__start_" TYPE_LINKS_SECTION) __attribute__((weak));
extern const Descriptor *linkedTypesEnd[] __asm__("__stop_" TYPE_LINKS_SECTION)
    __attribute__((weak));

GO_CALL Slice LinkedTypes(void) {
    int64_t count = ((intptr_t)linkedTypesEnd - (intptr_t)linkedTypes) / (intptr_t)sizeof(void *);
    return (Slice){linkedTypes, count, count};
}

GO_CALL const uint64_t *AddressOfSmallNumbers(void) {
    return SmallNumbers;
}
