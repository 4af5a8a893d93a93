// Run-time errors, with gc's texts. Their types are in overlay/runtime/error.go.
#include "runtime/allocate.h"
#include "runtime/builtin.h"
#include "runtime/descriptor.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

// As errorClass in error.go.
typedef enum {
    ERROR_STRING,
    ERROR_PLAIN,
    ERROR_BOUNDS,
    ERROR_ASSERTION,
    ERROR_ADDRESS,
    ERROR_NIL_PANIC,
} ErrorClass;

GO_CALL Any NewRuntimeError(int64_t class, String text, uintptr_t address);

static const char badAddress[] = "invalid memory address or nil pointer dereference";

static String formatList(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    uint8_t *bytes = AllocateBytes(length + 1);
    vsnprintf((char *)bytes, length + 1, format, again);
    va_end(again);
    return (String){bytes, length};
}

static PRINTF_LIKE String formatText(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    String text = formatList(format, arguments);
    va_end(arguments);
    return text;
}

static NO_RETURN void raiseError(ErrorClass class, String text) {
    PanicValue(NewRuntimeError(class, text, 0));
}

void PanicMessage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    String text = formatList(format, arguments);
    va_end(arguments);
    raiseError(ERROR_STRING, text);
}

void PanicPlain(const char *message) {
    raiseError(ERROR_PLAIN, StringOf(message));
}

void PanicFault(uintptr_t address) {
    PanicValue(NewRuntimeError(ERROR_ADDRESS, StringOf(badAddress), address));
}

Any NewNilPanicError(void) {
    return NewRuntimeError(ERROR_NIL_PANIC, (String){0}, 0);
}

GO_CALL void PanicNil(void) {
    raiseError(ERROR_STRING, StringOf(badAddress));
}

GO_CALL void PanicDivide(void) {
    PanicMessage("integer divide by zero");
}

GO_CALL void PanicShift(void) {
    PanicMessage("negative shift amount");
}

// ---- Bounds

GO_CALL void PanicIndexU(uint64_t index, int64_t length) {
    raiseError(ERROR_BOUNDS,
               formatText("index out of range [%" PRIu64 "] with length %" PRId64, index, length));
}

GO_CALL void PanicIndex(int64_t index, int64_t length) {
    if (index >= 0)
        PanicIndexU(index, length);
    raiseError(ERROR_BOUNDS, formatText("index out of range [%" PRId64 "]", index));
}

#define X "%" PRIu64
#define Y "%" PRId64

// By sliceCheck: the text for a bound x beyond its limit y, and for a negative bound.
static const struct {
    const char *beyond, *negative;
} sliceFormats[] = {
    {"[:" X "] with length " Y, "[:" Y "]"},
    {"[:" X "] with capacity " Y, "[:" Y "]"},
    {"[" X ":" Y "]", "[" Y ":]"},
    {"[::" X "] with length " Y, "[::" Y "]"},
    {"[::" X "] with capacity " Y, "[::" Y "]"},
    {"[:" X ":" Y "]", "[:" Y ":]"},
    {"[" X ":" Y ":]", "[" Y "::]"},
};

#undef X
#undef Y

static NO_RETURN void raiseSliceError(String bounds) {
    raiseError(ERROR_BOUNDS,
               formatText("slice bounds out of range %.*s", STRING_ARGUMENTS(bounds)));
}

GO_CALL void PanicSliceU(int64_t check, uint64_t x, int64_t y) {
    raiseSliceError(formatText(sliceFormats[check].beyond, x, y));
}

GO_CALL void PanicSlice(int64_t check, int64_t x, int64_t y) {
    if (x >= 0)
        PanicSliceU(check, x, y);
    raiseSliceError(formatText(sliceFormats[check].negative, x));
}

GO_CALL void PanicSliceConvert(int64_t arrayLength, int64_t length) {
    raiseError(ERROR_BOUNDS, formatText("cannot convert slice with length %" PRId64
                                        " to array or pointer to array with length %" PRId64,
                                        length, arrayLength));
}

GO_CALL void PanicMakeSlice(int64_t length, int64_t capacity) {
    (void)capacity; // at fault if the length is not
    PanicMessage("makeslice: %s out of range", length < 0 ? "len" : "cap");
}

void PanicSliceSize(const Descriptor *elem, int64_t length) {
    uintptr_t size;
    PanicMessage("makeslice: %s out of range",
                 SizeOfArray(elem->size, length, &size) ? "cap" : "len");
}

// ---- Types

// namesakeNote tells apart two types that print alike.
static const char *namesakeNote(const Descriptor *a, const Descriptor *b) {
    if (!EqualStrings(NameOfType(a), NameOfType(b)))
        return "";
    return EqualStrings(PackageOfType(a), PackageOfType(b)) ? " (types from different scopes)"
                                                            : " (types from different packages)";
}

static String describeAssertion(const Descriptor *have, const Descriptor *want,
                                const Descriptor *from) {
    bool wantsInterface = want->kind == KIND_INTERFACE;
    String wanted = NameOfType(want);
    String source = from && !wantsInterface ? NameOfType(from) : StringOf("interface");
    if (!have)
        return formatText("%.*s is nil, not %.*s", STRING_ARGUMENTS(source),
                          STRING_ARGUMENTS(wanted));
    String had = NameOfType(have);
    if (!wantsInterface)
        return formatText("%.*s is %.*s, not %.*s%s", STRING_ARGUMENTS(source),
                          STRING_ARGUMENTS(had), STRING_ARGUMENTS(wanted),
                          namesakeNote(have, want));
    String method = FindMissingMethod(want, have);
    return formatText("%.*s is not %.*s: missing method %.*s", STRING_ARGUMENTS(had),
                      STRING_ARGUMENTS(wanted), STRING_ARGUMENTS(method));
}

GO_CALL void PanicAssert(const Descriptor *have, const Descriptor *want, const Descriptor *from) {
    raiseError(ERROR_ASSERTION, describeAssertion(have, want, from));
}

void PanicUncomparable(const Descriptor *type) {
    String name = NameOfType(type);
    PanicMessage("comparing uncomparable type %.*s", STRING_ARGUMENTS(name));
}

void PanicUnhashable(const Descriptor *type) {
    String name = NameOfType(type);
    PanicMessage("hash of unhashable type %.*s", STRING_ARGUMENTS(name));
}

void PanicUnhashableKey(const Descriptor *type) {
    String name = NameOfType(type);
    raiseError(ERROR_PLAIN, formatText("hash of unhashable type: %.*s", STRING_ARGUMENTS(name)));
}

GO_CALL void PanicWrap(String package, String receiver, String method) {
    raiseError(ERROR_PLAIN, formatText("value method %.*s.%.*s.%.*s called using nil *%.*s pointer",
                                       STRING_ARGUMENTS(package), STRING_ARGUMENTS(receiver),
                                       STRING_ARGUMENTS(method), STRING_ARGUMENTS(receiver)));
}

GO_CALL void PanicRangeState(int64_t state) {
    // By rangeState. A body that is ready has broken no rule.
    static const char *const faults[] = {
        "continued iteration after function for loop body returned false",
        NULL,
        "continued iteration after loop body panic",
        "continued iteration after whole loop exit",
        "recovered a loop body panic and did not resume panicking",
    };
    PanicMessage("range function %s", faults[state]);
}
