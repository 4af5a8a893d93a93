// The names of tokens, and the reporting of syntax errors.
#include "lexer/scan.h"

static int syntaxErrorCount;
static Table faultyLines; // the set of lines with a syntax error, by their first byte

const char *TokenKindText(TokenKind kind) {
#define TOKEN_TEXT(kind, text) text,
    static const char *const texts[] = {TOKEN_KINDS(TOKEN_TEXT)};
#undef TOKEN_TEXT
    return texts[kind];
}

TokenKind ReadName(Token *token, Lexeme lexeme) {
    token->bytes = InternBytes(lexeme.bytes, lexeme.length);
    return TOKEN_NAME;
}

TokenKind RejectUnterminated(const Token *token, const char *message) {
    ReportSyntaxError(token->span, "%s", message);
    return TOKEN_BAD_LITERAL;
}

const char *StartOfLine(Pos pos) {
    return TextAt(SourceAt(pos), pos) - (LocatePhysical(pos).column - 1);
}

bool HasSyntaxErrorOnLine(Pos pos) {
    return GetEntry(&faultyLines, StartOfLine(pos)) != NULL;
}

bool ReportSyntaxError(Span span, const char *format, ...) {
    syntaxErrorCount++;
    if (HasSyntaxErrorOnLine(span.start))
        return false;
    SetEntry(&faultyLines, StartOfLine(span.start), &faultyLines);
    va_list arguments;
    va_start(arguments, format);
    ReportError(span, "syntax error: %s", FormatArguments(format, arguments));
    va_end(arguments);
    return true;
}

int CountSyntaxErrors(void) {
    return syntaxErrorCount;
}
