// Strings built in the arena.
#include "base/base.h"

void AddBytes(Text *text, const void *bytes, size_t length) {
    if (length == 0)
        return;
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 16;
        char *grown = Allocate(text->capacity);
        if (text->length > 0)
            memcpy(grown, text->bytes, text->length);
        text->bytes = grown;
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void AddString(Text *text, const char *string) {
    AddBytes(text, string, strlen(string));
}

void AddFormat(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AddString(text, FormatArguments(format, arguments));
    va_end(arguments);
}

const char *TextString(const Text *text) {
    return text->length ? text->bytes : "";
}

char *FormatArguments(const char *format, va_list arguments) {
    char usual[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(usual, sizeof usual, format, arguments);
    char *result = Allocate(length + 1);
    if (length < sizeof usual)
        memcpy(result, usual, length + 1);
    else
        vsnprintf(result, length + 1, format, again);
    va_end(again);
    return result;
}

char *Format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *result = FormatArguments(format, arguments);
    va_end(arguments);
    return result;
}

bool HasPrefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool HasSuffix(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffixLength = strlen(suffix);
    return length >= suffixLength && strcmp(text + length - suffixLength, suffix) == 0;
}
