// Joining strings, and converting them to and from bytes and runes. A buffer, where there is one,
// is on the caller's stack, and holds the result if it is long enough.
#include "runtime/allocate.h"
#include "runtime/builtin.h"
#include "runtime/growth.h"

#include <gc/gc.h>

enum {
    BUFFER_LENGTH = 32,
    MAX_RUNE = 0x10FFFF,
    MAX_RUNE_WIDTH = 4,
    REPLACEMENT_RUNE = 0xFFFD,
};

static ALWAYS_INLINE uint8_t *roomForString(uint8_t *buffer, int64_t length) {
    return buffer && length <= BUFFER_LENGTH ? buffer : AllocateBytes(length);
}

static String oneByteString(uint8_t byte) {
    return (String){(const uint8_t *)&SmallNumbers[byte], 1};
}

// The program's own data lies in the first two gigabytes.
static bool isOffStack(const void *address) {
    return (uintptr_t)address <= INT32_MAX || GC_is_heap_ptr(address);
}

GO_CALL String ConcatStrings(uint8_t *buffer, Slice parts) {
    const String *first = parts.array;
    const String *end = first + parts.length;
    String last = {0}; // that is not empty
    int64_t length = 0;
    for (const String *part = first; part < end; part++) {
        length += part->length;
        if (part->length > 0)
            last = *part;
    }
    if (length == last.length && isOffStack(last.bytes))
        return last;

    uint8_t *bytes = roomForString(buffer, length);
    uint8_t *at = bytes;
    for (const String *part = first; part < end; part++) {
        memmove(at, part->bytes, part->length);
        at += part->length;
    }
    return (String){bytes, length};
}

GO_CALL String BytesToString(uint8_t *buffer, Slice bytes) {
    if (bytes.length == 0)
        return (String){0};
    if (bytes.length == 1)
        return oneByteString(*(const uint8_t *)bytes.array);
    uint8_t *copy = roomForString(buffer, bytes.length);
    return (String){memcpy(copy, bytes.array, bytes.length), bytes.length};
}

// roomForSlice returns a slice whose spare capacity alone is cleared.
static ALWAYS_INLINE Slice roomForSlice(void *buffer, int64_t length, uintptr_t width) {
    uintptr_t size = BUFFER_LENGTH * width;
    if (!buffer || length > BUFFER_LENGTH) {
        size = RoundUpToSizeClass(length * width);
        buffer = AllocateBytes(size);
    }
    memset((uint8_t *)buffer + length * width, 0, size - length * width);
    return (Slice){buffer, length, (int64_t)(size / width)};
}

GO_CALL Slice StringToBytes(uint8_t *buffer, String text) {
    Slice bytes = roomForSlice(buffer, text.length, 1);
    memcpy(bytes.array, text.bytes, text.length);
    return bytes;
}

// ---- UTF-8. Go reads each byte of an invalid sequence as one replacement rune.

static bool isValidRune(int64_t rune) {
    return (uint64_t)rune <= MAX_RUNE && (rune < 0xD800 || rune > 0xDFFF);
}

static int widthOfRune(int32_t rune) {
    return 1 + (rune >= 0x80) + (rune >= 0x800) + (rune >= 0x10000);
}

static int32_t validRune(int64_t value) {
    return isValidRune(value) ? (int32_t)value : REPLACEMENT_RUNE;
}

// encodeRune writes a valid rune, and returns its width.
static int encodeRune(uint8_t *bytes, int32_t rune) {
    static const uint8_t leads[MAX_RUNE_WIDTH + 1] = {0, 0, 0xC0, 0xE0, 0xF0};
    int width = widthOfRune(rune);
    for (int i = width - 1; i > 0; i--, rune >>= 6)
        bytes[i] = 0x80 | (rune & 0x3F);
    bytes[0] = leads[width] | rune;
    return width;
}

static ALWAYS_INLINE DecodedRune decodeSequence(String text, int64_t at, int width) {
    DecodedRune invalid = {REPLACEMENT_RUNE, at + 1};
    if (width > text.length - at)
        return invalid;
    int32_t rune = text.bytes[at] & (0x7F >> width);
    for (int i = 1; i < width; i++) {
        uint8_t byte = text.bytes[at + i];
        if ((byte & 0xC0) != 0x80)
            return invalid;
        rune = rune << 6 | (byte & 0x3F);
    }
    if (widthOfRune(rune) != width || !isValidRune(rune))
        return invalid;
    return (DecodedRune){rune, at + width};
}

GO_CALL DecodedRune DecodeRune(String text, int64_t at) {
    uint8_t lead = text.bytes[at];
    if ((lead & 0xE0) == 0xC0)
        return decodeSequence(text, at, 2);
    if ((lead & 0xF0) == 0xE0)
        return decodeSequence(text, at, 3);
    if ((lead & 0xF8) == 0xF0)
        return decodeSequence(text, at, 4);
    return (DecodedRune){REPLACEMENT_RUNE, at + 1};
}

static ALWAYS_INLINE DecodedRune nextRune(String text, int64_t at) {
    return text.bytes[at] < 0x80 ? (DecodedRune){text.bytes[at], at + 1} : DecodeRune(text, at);
}

GO_CALL int64_t CountRunes(String text) {
    int64_t count = 0;
    for (int64_t at = 0; at < text.length; at = nextRune(text, at).next)
        count++;
    return count;
}

GO_CALL Slice StringToRunes(int32_t *buffer, String text) {
    Slice slice = roomForSlice(buffer, CountRunes(text), sizeof(int32_t));
    int32_t *runes = slice.array;
    for (int64_t at = 0; at < text.length;) {
        DecodedRune decoded = nextRune(text, at);
        *runes++ = (int32_t)decoded.rune;
        at = decoded.next;
    }
    return slice;
}

GO_CALL String RunesToString(uint8_t *buffer, Slice slice) {
    const int32_t *runes = slice.array;
    int64_t room = 0;
    for (int64_t i = 0; i < slice.length; i++)
        room += widthOfRune(validRune(runes[i]));

    // The slack, and the second test, keep a program that races on the runes within bounds.
    uint8_t *bytes = roomForString(buffer, room + MAX_RUNE_WIDTH - 1);
    int64_t length = 0;
    for (int64_t i = 0; i < slice.length && length < room; i++)
        length += encodeRune(bytes + length, validRune(runes[i]));
    return (String){bytes, length};
}

GO_CALL String IntToString(uint8_t *buffer, int64_t value) {
    if ((uint64_t)value < 0x80)
        return oneByteString(value);
    uint8_t *bytes = buffer ? buffer : AllocateBytes(MAX_RUNE_WIDTH);
    return (String){bytes, encodeRune(bytes, validRune(value))};
}
