// Everything about text outside ASCII: the check that a file is UTF-8, Unicode names, and messages
// that name the likely cause of a stray character.
#include "lexer/scan.h"

#include <ctype.h>
#include <unictype.h>
#include <uniname.h>
#include <unistr.h>

enum { BYTE_ORDER_MARK = 0xFEFF };

static const char byteOrderMark[] = "\xEF\xBB\xBF";

Pos StartOfText(const Source *source) {
    return source->base + (HasPrefix(source->text, byteOrderMark) ? sizeof byteOrderMark - 1 : 0);
}

bool HasOnlyCarriageReturns(const Source *source) {
    return !strchr(source->text, '\n') && strchr(source->text, '\r');
}

Span EndOfText(const Source *source) {
    size_t size = source->size;
    while (size > 0 && isspace((unsigned char)source->text[size - 1]))
        size--;
    return SpanOfBytes(source, source->text + size, 0);
}

// guessWideEncoding goes by a byte order mark, or by the NULs that pad a first ASCII character.
static const char *guessWideEncoding(const Source *source) {
    const char *text = source->text;
    if (source->size < 4)
        return NULL;
    if (!memcmp(text, "\xFF\xFE\0\0", 4) || !memcmp(text, "\0\0\xFE\xFF", 4))
        return "UTF-32";
    bool isPadded = (text[0] && !text[1] && text[2] && !text[3]) ||
                    (!text[0] && text[1] && !text[2] && text[3]);
    return isPadded || HasPrefix(text, "\xFF\xFE") || HasPrefix(text, "\xFE\xFF") ? "UTF-16" : NULL;
}

static const char *skipAscii(const char *at, const char *end) {
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        if (word & 0x8080808080808080)
            break;
    }
    while (at < end && isascii(*at))
        at++;
    return at;
}

static bool checkUtf8(const Source *source) {
    const char *end = source->text + source->size;
    for (const char *at = source->text; (at = skipAscii(at, end)) < end;) {
        ucs4_t rune = 0;
        int length = u8_mbtoucr(&rune, (const uint8_t *)at, (size_t)(end - at));
        if (length < 0) {
            ReportSyntaxError(SpanOfBytes(source, at, 1),
                              "invalid UTF-8 (byte 0x%02X): the file seems to be in a legacy "
                              "encoding such as Windows-1252; save it as UTF-8",
                              (unsigned char)*at);
            return false;
        }
        if (rune == BYTE_ORDER_MARK && at > source->text)
            ReportSyntaxError(SpanOfBytes(source, at, (size_t)length),
                              "invalid byte order mark (BOM) in the middle of the file");
        at += length;
    }
    return true;
}

bool CheckEncoding(const Source *source) {
    const char *encoding = guessWideEncoding(source);
    if (encoding) {
        ReportSyntaxError(SpanOfBytes(source, source->text, 0),
                          "the file is encoded in %s; save it as UTF-8", encoding);
        return false;
    }
    const char *nul = memchr(source->text, '\0', source->size);
    if (nul) {
        ReportSyntaxError(SpanOfBytes(source, nul, 1),
                          "invalid NUL character: the file is binary or damaged");
        return false;
    }
    return checkUtf8(source);
}

static const char *adviseOn(ucs4_t rune) {
    if (rune >= 0x2018 && rune <= 0x201B)
        return ": a curly quote; use a straight '";
    if (rune >= 0x201C && rune <= 0x201F)
        return ": a curly quote; use a straight \"";
    if (uc_is_general_category(rune, UC_SPACE_SEPARATOR))
        return "; use an ordinary space";
    if (uc_is_property_dash(rune))
        return "; use an ASCII -";
    if (uc_is_general_category(rune, UC_FORMAT))
        return ": it is invisible; delete it";
    return rune == '#' ? "; comments start with //" : "";
}

// describeRune gives "U+0024 '$'" for ASCII, and otherwise "U+00A0 (no-break space)".
static const char *describeRune(ucs4_t rune) {
    if (isascii((int)rune) && isgraph((int)rune))
        return Format("U+%04X '%c'", rune, (int)rune);
    char name[UNINAME_MAX];
    if (!unicode_character_name(rune, name))
        return Format("U+%04X", rune);
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower(*letter);
    return Format("U+%04X (%s)", rune, name);
}

void RejectCharacter(Pos pos, const char *bytes) {
    ucs4_t rune = 0;
    int length = u8_strmbtouc(&rune, (const uint8_t *)bytes);
    Span span = {pos, pos + (Pos)length};
    if (!HasSyntaxErrorOnLine(pos)) // spares a line of junk the cost of describing all of it
        ReportSyntaxError(span, "invalid character %s%s", describeRune(rune), adviseOn(rune));
}

TokenKind ReadUnicodeName(Token *token, Lexeme lexeme) {
    for (size_t at = 0; at < lexeme.length;) {
        ucs4_t rune = 0;
        int length = u8_strmbtouc(&rune, (const uint8_t *)lexeme.bytes + at);
        bool isDigit = uc_is_general_category(rune, UC_DECIMAL_DIGIT_NUMBER);
        if (isDigit && at == 0)
            ReportSyntaxError(token->span, "a name cannot begin with digit %s", describeRune(rune));
        else if (!isDigit && rune != '_' && !uc_is_general_category(rune, UC_LETTER))
            RejectCharacter(token->span.start + (Pos)at, lexeme.bytes + at);
        at += (size_t)length;
    }
    return ReadName(token, lexeme);
}
