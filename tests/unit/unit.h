// The harness of the C unit tests. A test file holds only TESTs; this header supplies main, which
// runs them all, or the one that its argument names. A failed check ends its own test only.
//
//     TEST(sliceTypesAreCached) {
//         CHECK(NewSlice(elem) == NewSlice(elem));
//         CHECK_INT(SizeOf(NewSlice(elem)), 24);
//     }
#ifndef GOSUB_UNIT_H
#define GOSUB_UNIT_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct UnitTest {
    const char *name;
    void (*run)(void);
    struct UnitTest *next;
} UnitTest;

static UnitTest *unitTests, **unitTestsEnd = &unitTests;
static jmp_buf unitFailure;

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void name##Register(void) {                                \
        static UnitTest test = {#name, name, NULL};                                                \
        *unitTestsEnd = &test;                                                                     \
        unitTestsEnd = &test.next;                                                                 \
    }                                                                                              \
    static void name(void)

#define CHECK(condition) unitCheck(condition, #condition, __FILE__, __LINE__)
#define CHECK_INT(got, want)                                                                       \
    unitCheckInt((long long)(got), (long long)(want), #got, __FILE__, __LINE__)
#define CHECK_STRING(got, want) unitCheckString(got, want, #got, __FILE__, __LINE__)

static inline void unitCheck(bool holds, const char *what, const char *file, int line) {
    if (holds)
        return;
    printf("%s:%d: %s does not hold\n", file, line, what);
    longjmp(unitFailure, 1);
}

static inline void unitCheckInt(long long got, long long want, const char *what, const char *file,
                                int line) {
    if (got == want)
        return;
    printf("%s:%d: %s is %lld, want %lld\n", file, line, what, got, want);
    longjmp(unitFailure, 1);
}

static inline void unitCheckString(const char *got, const char *want, const char *what,
                                   const char *file, int line) {
    if (got && strcmp(got, want) == 0)
        return;
    printf("%s:%d: %s is \"%s\", want \"%s\"\n", file, line, what, got ? got : "(null)", want);
    longjmp(unitFailure, 1);
}

static bool unitPasses(const UnitTest *test) {
    if (setjmp(unitFailure))
        return false;
    test->run();
    return true;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    int passes = 0;
    int failures = 0;
    for (const UnitTest *test = unitTests; test; test = test->next) {
        if (argc > 1 && strcmp(argv[1], test->name) != 0)
            continue;
        bool passed = unitPasses(test);
        printf("%s %s\n", passed ? "ok" : "FAIL", test->name);
        passes += passed;
        failures += !passed;
    }
    return failures > 0 || passes == 0;
}

#endif
