// print and println, in Go 1.26's formats. Output gathers in one buffer under a lock that nests,
// and goes to standard error at the end of each line and of each outermost call.
#include "runtime/builtin.h"
#include "runtime/thread.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FLOAT_DIGITS = 17,
    MIN_PLAIN_EXPONENT = -4, // outside these, a float is printed with its exponent
    MAX_PLAIN_EXPONENT = 5,
};

static struct {
    pthread_mutex_t lock;
    int depth;
    size_t length;
    uint8_t bytes[1024];
} output = {.lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP};

static void flush(void) {
    for (size_t done = 0; done < output.length;) {
        ssize_t written = write(STDERR_FILENO, output.bytes + done, output.length - done);
        if (written < 0 && errno != EINTR)
            break;
        done += written > 0 ? written : 0;
    }
    output.length = 0;
}

GO_CALL void LockPrint(void) {
    BeginCritical();
    pthread_mutex_lock(&output.lock);
    output.depth++;
}

GO_CALL void UnlockPrint(void) {
    if (--output.depth == 0)
        flush();
    pthread_mutex_unlock(&output.lock);
    EndCritical();
}

GO_CALL void PrintString(String value) {
    LockPrint();
    for (int64_t i = 0; i < value.length; i++) {
        if (output.length == sizeof output.bytes)
            flush();
        output.bytes[output.length++] = value.bytes[i];
    }
    if (value.length > 0 && value.bytes[value.length - 1] == '\n')
        flush();
    UnlockPrint();
}

void PrintFormat(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    PrintString(StringOf(text));
}

GO_CALL void PrintBool(bool value) {
    PrintFormat(value ? "true" : "false");
}

GO_CALL void PrintInt(int64_t value) {
    PrintFormat("%" PRId64, value);
}

GO_CALL void PrintUint(uint64_t value) {
    PrintFormat("%" PRIu64, value);
}

GO_CALL void PrintPointer(const void *value) {
    PrintFormat("0x%" PRIxPTR, (uintptr_t)value);
}

// printShortest uses the fewest digits that read back as the same finite value.
static void printShortest(double value, int64_t bits) {
    char text[32];
    int decimals = 0;
    for (;; decimals++) {
        snprintf(text, sizeof text, "%.*e", decimals, value);
        double readBack = bits == 32 ? strtof(text, NULL) : strtod(text, NULL);
        if (readBack == value || decimals == MAX_FLOAT_DIGITS - 1)
            break;
    }
    int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    if (exponent < MIN_PLAIN_EXPONENT || exponent > MAX_PLAIN_EXPONENT)
        PrintFormat("%s", text);
    else
        PrintFormat("%.*f", decimals > exponent ? decimals - exponent : 0, value);
}

GO_CALL void PrintFloat(double value, int64_t bits) {
    if (isnan(value))
        PrintFormat("NaN");
    else if (isinf(value))
        PrintFormat(value > 0 ? "+Inf" : "-Inf");
    else
        printShortest(value, bits);
}

GO_CALL void PrintComplex(double real, double imaginary, int64_t bits) {
    PrintFormat("(");
    PrintFloat(real, bits);
    if (isnan(imaginary) || (isfinite(imaginary) && !signbit(imaginary)))
        PrintFormat("+");
    PrintFloat(imaginary, bits);
    PrintFormat("i)");
}
