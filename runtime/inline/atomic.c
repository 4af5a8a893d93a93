// Package sync/atomic. Each operation is sequentially consistent.
#include "runtime/system.h"

#define DEFINE(Result, name, parameters, body)                                                     \
    GO_CALL Result name parameters;                                                                \
    GO_CALL Result name parameters {                                                               \
        body;                                                                                      \
    }

#define DEFINE_ACCESSES(Suffix, Word)                                                              \
    DEFINE(Word, AtomicLoad##Suffix, (Word * at), return __atomic_load_n(at, __ATOMIC_SEQ_CST))    \
    DEFINE(void, AtomicStore##Suffix, (Word * at, Word value),                                     \
           __atomic_store_n(at, value, __ATOMIC_SEQ_CST))                                          \
    DEFINE(Word, AtomicSwap##Suffix, (Word * at, Word value), return EXCHANGE(*at, value))         \
    DEFINE(bool, AtomicReplace##Suffix, (Word * at, Word old, Word value),                         \
           return REPLACE(*at, old, value))

#define DEFINE_ARITHMETIC(Suffix, Word)                                                            \
    DEFINE(Word, AtomicAdd##Suffix, (Word * at, Word delta), return ADD(*at, delta))               \
    DEFINE(Word, AtomicAnd##Suffix, (Word * at, Word mask),                                        \
           return __atomic_fetch_and(at, mask, __ATOMIC_SEQ_CST))                                  \
    DEFINE(Word, AtomicOr##Suffix, (Word * at, Word mask),                                         \
           return __atomic_fetch_or(at, mask, __ATOMIC_SEQ_CST))

// NOLINTBEGIN(readability-non-const-parameter): the atomic builtins write through them
DEFINE_ACCESSES(32, uint32_t)
DEFINE_ACCESSES(64, uint64_t)
DEFINE_ACCESSES(Pointer, void *)
DEFINE_ARITHMETIC(32, uint32_t)
DEFINE_ARITHMETIC(64, uint64_t)
// NOLINTEND(readability-non-const-parameter)
