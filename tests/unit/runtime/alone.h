// Stand-ins for the scheduler and the collector, so that a test can run a part of the runtime
// alone. Memory that the runtime does not ask to have cleared comes full of rubbish.
#ifndef GOSUB_ALONE_H
#define GOSUB_ALONE_H

#include "runtime/allocate.h"
#include "tests/unit/unit.h"

#include <asm/prctl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

uint64_t ZeroBase;

static Thread onlyThread = {.self = &onlyThread, .random = 1};

// The message of the latest fatal error or panic, which jumps to failure if that is set.
static const char *failureMessage;
static jmp_buf *failure;

__attribute__((constructor)) static void enterOnlyThread(void) {
    syscall(SYS_arch_prctl, ARCH_SET_GS, (uintptr_t)&onlyThread - THREAD_OFFSET);
}

void *AllocateLarge(uintptr_t size, bool hasPointers, bool zeroed) {
    return memset(malloc(size), hasPointers || zeroed ? 0 : 0xA5, size);
}

void *RefillFreeList(uintptr_t granules, bool hasPointers) {
    void **object = AllocateLarge(granules * GRANULE_SIZE, hasPointers, false);
    *object = NULL;
    return object;
}

void FatalError(const char *message) {
    failureMessage = message;
    if (failure)
        longjmp(*failure, 1);
    printf("fatal error: %s\n", message);
    longjmp(unitFailure, 1);
}

GO_CALL void PanicValue(Any value) {
    FatalError(value.data);
}

GO_CALL Any NewRuntimeError(int64_t class, String text, uintptr_t address);

GO_CALL Any NewRuntimeError(int64_t class, String text, uintptr_t address) {
    (void)class;
    (void)address;
    return (Any){.data = strndup((const char *)text.bytes, text.length)};
}

void WaitForLock(Lock *lock) {
    (void)lock;
    FatalError("the only thread waits for a lock");
}

// CHECK_FAILS runs a statement that must end in a fatal error or a panic with this message.
#define CHECK_FAILS(statement, message)                                                            \
    do {                                                                                           \
        jmp_buf caught;                                                                            \
        failure = &caught;                                                                         \
        failureMessage = NULL;                                                                     \
        if (!setjmp(caught))                                                                       \
            statement;                                                                             \
        failure = NULL;                                                                            \
        CHECK_STRING(failureMessage, message);                                                     \
    } while (0)

#endif
