// What every part of the runtime shares: Go's values as C sees them, calls in both directions,
// memory, failure and printing.
//
// A function that Go calls is GO_CALL. Strings, slices and interfaces may be passed and returned
// as the structs below, which that convention flattens just as the compiler does.
#ifndef GOSUB_RUNTIME_H
#define GOSUB_RUNTIME_H

#include "runtime/layout.h"

#include <stddef.h>

#define GO_CALL __attribute__((swiftcall))
#define NO_RETURN __attribute__((noreturn, cold))
#define NO_INLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef struct {
    const uint8_t *bytes;
    int64_t length;
} String;

// StringOf views a C string as a Go one.
static inline String StringOf(const char *text) {
    return (String){(const uint8_t *)text, (int64_t)__builtin_strlen(text)};
}

typedef struct {
    void *array;
    int64_t length, capacity;
} Slice;

// An interface without methods.
typedef struct {
    const Descriptor *type;
    void *data;
} Any;

// CALL_CLOSURE calls a func value whose code has the type Signature. Go returns a bool as a byte:
//
//     typedef GO_CALL uint8_t Equal(const void *a, const void *b);
//     bool same = CALL_CLOSURE(Equal, type->equal, a, b);
#define CALL_CLOSURE(Signature, closure, ...)                                                      \
    __builtin_call_with_static_chain(((Signature *)(closure)->code)(__VA_ARGS__), (closure))

typedef GO_CALL void Procedure(void);

// CallProcedure calls a func().
static ALWAYS_INLINE void CallProcedure(const Closure *procedure) {
    CALL_CLOSURE(Procedure, procedure);
}

// ---- Memory

// No object is larger.
#define MAX_ALLOCATION ((uintptr_t)1 << 48)

// InitAllocator runs once, after the collector has been initialised.
void InitAllocator(void);

// AllocateMemory returns zeroed, collected memory, which is scanned only if it has pointers.
// The calling thread must have its block of per-thread state.
GO_CALL void *AllocateMemory(uintptr_t size, bool hasPointers);

GO_CALL void *NewObject(const Descriptor *type);

typedef struct {
    uint64_t objects, bytes;
} AllocationCount;

// CountAllocations returns how much the program has allocated since it started.
AllocationCount CountAllocations(void);

// ---- Failure

// FatalError prints "fatal error: message" and a traceback, and exits with status 2.
NO_RETURN void FatalError(const char *message);

// PanicMessage raises a runtime.Error that reads "runtime error: " and then the message.
NO_RETURN PRINTF_LIKE void PanicMessage(const char *format, ...);

// PanicPlain raises a runtime.Error that reads just the message, as "send on closed channel" does.
NO_RETURN void PanicPlain(const char *message);

// PanicFault raises the error of a bad memory access at address.
NO_RETURN void PanicFault(uintptr_t address);

NO_RETURN GO_CALL void PanicNil(void);
NO_RETURN GO_CALL void PanicValue(Any value);

// RunDeferredForGoexit runs all the current goroutine's deferred calls, and then returns.
void RunDeferredForGoexit(void);

// BeforeExit, if set, is called when the program exits or dies of a fatal error.
extern void (*BeforeExit)(void);

// ---- Randomness

// NextRandom returns 64 quick, unpredictable bits that are not fit for cryptography.
GO_CALL uint64_t NextRandom(void);

// RandomBelow returns a number in [0, limit).
static inline uint32_t RandomBelow(uint32_t limit) {
    return (uint32_t)(((NextRandom() >> 32) * limit) >> 32);
}

// ---- Printing, to standard error. None of it allocates.

// What one thread prints between LockPrint and UnlockPrint, which nest, stays together.
GO_CALL void LockPrint(void);
GO_CALL void UnlockPrint(void);

GO_CALL void PrintString(String value);
PRINTF_LIKE void PrintFormat(const char *format, ...);

#endif
