// The last words of a program that fails, exactly as gc's runtime words them.
#include "runtime/builtin.h"
#include "runtime/defer.h"
#include "runtime/descriptor.h"
#include "runtime/hash.h"
#include "runtime/library.h"
#include "runtime/thread.h"

// DescribePanic, in Go, returns the text of an error or a Stringer, and any other value as it is.
GO_CALL Any DescribePanic(Any value);

static NO_RETURN void endReport(void) {
    PrintFormat("\n");
    PrintTraceback();
    ExitAfterFailure();
}

static void printIndented(String text) {
    for (int64_t i = 0; i < text.length; i++) {
        PrintString((String){text.bytes + i, 1});
        if (text.bytes[i] == '\n')
            PrintFormat("\t");
    }
}

GO_CALL void PanicFatally(String message) {
    LockPrint();
    PrintFormat("fatal error: ");
    printIndented(message);
    PrintFormat("\n");
    endReport();
}

void FatalError(const char *message) {
    PanicFatally(StringOf(message));
}

GO_CALL void PanicWhileReporting(Any value) {
    LockPrint();
    PrintFormat("fatal error: panic while printing panic value: ");
    if (value.type->kind == KIND_STRING && PackageOfType(value.type).length == 0) {
        printIndented(*(const String *)value.data);
    } else {
        PrintFormat("type ");
        PrintString(NameOfType(value.type));
    }
    PrintFormat("\n");
    endReport();
}

static void printBasic(const Descriptor *type, const void *value) {
    const float *floats = value;
    const double *doubles = value;
    int unusedBits = 64 - 8 * (int)type->size;
    if (type->kind == KIND_BOOL)
        PrintBool(*(const bool *)value);
    else if (type->kind <= KIND_INT64)
        PrintInt((int64_t)(LoadWord(value, type->size) << unusedBits) >> unusedBits);
    else if (type->kind <= KIND_UINTPTR)
        PrintUint(LoadWord(value, type->size));
    else if (type->kind == KIND_FLOAT32)
        PrintFloat(floats[0], 32);
    else if (type->kind == KIND_FLOAT64)
        PrintFloat(doubles[0], 64);
    else if (type->kind == KIND_COMPLEX64)
        PrintComplex(floats[0], floats[1], 32);
    else if (type->kind == KIND_COMPLEX128)
        PrintComplex(doubles[0], doubles[1], 64);
    else
        printIndented(*(const String *)value);
}

// printNamedBasic writes a value as a conversion to its type: main.Code(3).
static void printNamedBasic(const Descriptor *type, const void *value) {
    bool isString = type->kind == KIND_STRING;
    bool needsBrackets = type->kind != KIND_COMPLEX64 && type->kind != KIND_COMPLEX128;
    PrintString(NameOfType(type));
    if (needsBrackets)
        PrintFormat(isString ? "(\"" : "(");
    printBasic(type, value);
    if (needsBrackets)
        PrintFormat(isString ? "\")" : ")");
}

static void printValue(Any value) {
    const Descriptor *type = value.type;
    if (!type) {
        PrintFormat("nil");
    } else if (type->kind > KIND_COMPLEX128 && type->kind != KIND_STRING) {
        PrintFormat("(");
        PrintString(NameOfType(type));
        PrintFormat(") ");
        PrintPointer(value.data);
    } else if (PackageOfType(type).length > 0) {
        printNamedBasic(type, value.data);
    } else {
        printBasic(type, value.data);
    }
}

// A panic as the report shows it. A run of panics with the very same value makes one line.
typedef struct Line {
    struct Line *next;
    Any value;
    bool isRecovered, isRaisedAgain;
} Line;

// linesOf lists the panics oldest first. It runs the program's Error and String methods.
static Line *linesOf(const Panic *panic) {
    Line *lines = NULL;
    Any newer = {0};
    for (; panic; panic = panic->older) {
        if (panic->goexit)
            continue;
        if (lines && panic->value.type == newer.type && panic->value.data == newer.data) {
            lines->isRaisedAgain = true;
        } else {
            Line *line = AllocateMemory(sizeof(Line), true);
            *line = (Line){.next = lines, .value = DescribePanic(panic->value)};
            lines = line;
        }
        lines->isRecovered = panic->isRecovered;
        newer = panic->value;
    }
    return lines;
}

void ReportPanics(const Panic *latest) {
    const Line *first = linesOf(latest);
    LockPrint();
    for (const Line *line = first; line; line = line->next) {
        PrintFormat(line == first ? "panic: " : "\tpanic: ");
        printValue(line->value);
        if (line->isRecovered)
            PrintFormat(line->isRaisedAgain ? " [recovered, repanicked]" : " [recovered]");
        PrintFormat("\n");
    }
    endReport();
}
