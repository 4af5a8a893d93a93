// Number literals. The scanner's patterns decide what is valid; this file tidies the spelling of a
// valid literal, and finds the reason why another is not.
#include "lexer/scan.h"

#include <ctype.h>

typedef struct {
    const char *name, *digits;
    size_t prefixLength;
} Radix;

static const char decimalDigits[] = "0123456789";

TokenKind ReadNumber(Token *token, Lexeme lexeme, TokenKind kind) {
    char *spelling = Allocate(lexeme.length + 1);
    size_t length = 0;
    for (size_t at = 0; at < lexeme.length; at++)
        if (lexeme.bytes[at] != '_' && lexeme.bytes[at] != 'i')
            spelling[length++] = lexeme.bytes[at];
    // 017i is decimal, so its spelling must not look octal.
    for (; kind == TOKEN_IMAGINARY && spelling[0] == '0' && isdigit(spelling[1]); length--)
        spelling++;
    token->bytes = spelling;
    token->length = (uint32_t)length;
    return kind;
}

static Radix findRadix(const char *number) {
    switch (number[0] == '0' ? tolower(number[1]) : 0) {
    case 'x':
        return (Radix){"hexadecimal", "0123456789abcdefABCDEF", 2};
    case 'o':
        return (Radix){"octal", "01234567", 2};
    case 'b':
        return (Radix){"binary", "01", 2};
    default:
        break;
    }
    if (number[0] == '0' && !strpbrk(number, ".eEpPi"))
        return (Radix){"octal", "01234567", 0};
    return (Radix){"decimal", decimalDigits, 0};
}

static const char *explainNumber(const char *number) {
    Radix radix = findRadix(number);
    bool isHex = strchr(radix.digits, 'f') != NULL;
    bool allowsFraction = isHex || radix.prefixLength == 0;
    const char *start = number + radix.prefixLength;
    const char *mantissa = CopyBytes(start, strcspn(start, isHex ? "pPi" : "eEpPi"));
    const char *exponent = start + strlen(mantissa);
    int marker = *exponent == 'i' ? 0 : tolower(*exponent);

    if (strchr(mantissa, '.') && !allowsFraction)
        return Format("invalid radix point in %s literal", radix.name);
    for (const char *digit = mantissa; *digit; digit++)
        if (isdigit(*digit) && !strchr(radix.digits, *digit))
            return Format("invalid digit '%c' in %s literal", *digit, radix.name);
    if (!strpbrk(mantissa, radix.digits))
        return Format("%s literal has no digits", radix.name);
    if (marker == 'e' && !allowsFraction)
        return "'e' exponent requires decimal mantissa";
    if (marker == 'p' && !isHex)
        return "'p' exponent requires hexadecimal mantissa";
    if (marker && !strpbrk(exponent, decimalDigits))
        return "exponent has no digits";
    if (!marker && isHex && strchr(mantissa, '.'))
        return "hexadecimal mantissa requires a 'p' exponent";
    return "'_' must separate successive digits";
}

TokenKind RejectNumber(const Token *token, Lexeme lexeme) {
    ReportError(token->span, "%s", explainNumber(CopyBytes(lexeme.bytes, lexeme.length)));
    return TOKEN_BAD_LITERAL;
}
