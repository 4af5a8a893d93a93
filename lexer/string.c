// String and rune literals, and their escapes. Decoding never makes a literal longer.
#include "lexer/scan.h"

#include <ctype.h>
#include <unistr.h>

enum { MAX_RUNE = 0x10FFFF, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

// A Reader walks the text between a literal's quotes.
typedef struct {
    const char *at, *end;
    char quote;
    Pos endPos;
    bool hasFailed;
} Reader;

typedef struct {
    uint32_t value;
    bool isByte; // from \x or an octal escape, so not to be encoded as UTF-8
} Character;

static Reader openLiteral(const Token *token, Lexeme lexeme) {
    return (Reader){.at = lexeme.bytes + 1,
                    .end = lexeme.bytes + lexeme.length - 1,
                    .quote = lexeme.bytes[0],
                    .endPos = token->span.end - 1};
}

// rejectEscape reports the first bad escape of a literal: the text from start to the reader.
static void rejectEscape(Reader *reader, const char *start, const char *message) {
    Span span = {reader->endPos - (Pos)(reader->end - start),
                 reader->endPos - (Pos)(reader->end - reader->at)};
    if (!reader->hasFailed)
        ReportError(span, "%s", message);
    reader->hasFailed = true;
}

static uint32_t readDigits(Reader *reader, const char *start, int count, uint32_t radix) {
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    for (int i = 0; i < count; i++, reader->at++) {
        const char *digit = memchr(digits, tolower((unsigned char)*reader->at), radix);
        if (!digit) { // the closing quote at the latest
            rejectEscape(reader, start,
                         Format("invalid escape: it needs %d %s digits", count,
                                radix == 8 ? "octal" : "hexadecimal"));
            return 0;
        }
        value = value * radix + (uint32_t)(digit - digits);
    }
    return value;
}

static Character readOctalEscape(Reader *reader, const char *start) {
    uint32_t value = readDigits(reader, start, 3, 8);
    if (value > UINT8_MAX)
        rejectEscape(reader, start, Format("octal escape value %u > 255", value));
    return (Character){value, true};
}

static Character readUnicodeEscape(Reader *reader, const char *start, int digits) {
    uint32_t value = readDigits(reader, start, digits, 16);
    if (value <= MAX_RUNE && (value < FIRST_SURROGATE || value > LAST_SURROGATE))
        return (Character){value, false};
    rejectEscape(reader, start, Format("escape is invalid Unicode code point U+%04X", value));
    return (Character){0};
}

static uint32_t readRune(Reader *reader) {
    ucs4_t rune = 0;
    reader->at += u8_mbtouc(&rune, (const uint8_t *)reader->at, (size_t)(reader->end - reader->at));
    return rune;
}

static Character readEscape(Reader *reader) {
    static const char letters[] = "abfnrtv\\";
    static const char meanings[] = "\a\b\f\n\r\t\v\\";
    const char *start = reader->at++;
    if (*reader->at >= '0' && *reader->at <= '7')
        return readOctalEscape(reader, start);
    uint32_t letter = readRune(reader);
    if (letter == 'x')
        return (Character){readDigits(reader, start, 2, 16), true};
    if (letter == 'u' || letter == 'U')
        return readUnicodeEscape(reader, start, letter == 'u' ? 4 : 8);
    const char *known = strchr(letters, start[1]);
    if (known)
        return (Character){(uint32_t)meanings[known - letters], false};
    if (start[1] != reader->quote)
        rejectEscape(reader, start, "unknown escape sequence; write \\\\ for a backslash");
    return (Character){letter, false};
}

TokenKind ReadString(Token *token, Lexeme lexeme) {
    Reader reader = openLiteral(token, lexeme);
    uint8_t *bytes = Allocate(lexeme.length - 1);
    uint32_t length = 0;
    while (reader.at < reader.end) {
        Character character =
            *reader.at == '\\' ? readEscape(&reader) : (Character){(uint8_t)*reader.at++, true};
        if (character.isByte)
            bytes[length++] = (uint8_t)character.value;
        else
            length += (uint32_t)u8_uctomb(bytes + length, character.value, 4);
    }
    token->bytes = (const char *)bytes;
    token->length = length;
    return TOKEN_STRING;
}

TokenKind ReadRawString(Token *token, Lexeme lexeme) {
    char *bytes = Allocate(lexeme.length - 1);
    uint32_t length = 0;
    for (size_t at = 1; at < lexeme.length - 1; at++)
        if (lexeme.bytes[at] != '\r')
            bytes[length++] = lexeme.bytes[at];
    token->bytes = bytes;
    token->length = length;
    return TOKEN_STRING;
}

TokenKind ReadRune(Token *token, Lexeme lexeme) {
    Reader reader = openLiteral(token, lexeme);
    if (reader.at == reader.end) {
        ReportError(token->span, "empty rune literal or unescaped ' in rune literal");
        return TOKEN_BAD_LITERAL;
    }
    token->rune = (int32_t)(*reader.at == '\\' ? readEscape(&reader).value : readRune(&reader));
    if (reader.hasFailed)
        return TOKEN_BAD_LITERAL;
    if (reader.at < reader.end) {
        ReportError(token->span, "more than one character in rune literal; a string takes \"");
        return TOKEN_BAD_LITERAL;
    }
    return TOKEN_RUNE;
}
