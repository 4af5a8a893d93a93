// Skipping a block without making tokens, which every build does to the function bodies of its
// imports. Only braces matter, and the literals and comments that can hide one; libc's vectorised
// searches jump from each to the next. Errors in the block wait until it is parsed.
#include "lexer/scan.h"

// Each of these takes the text after an opening delimiter, and returns the text after the closing
// one, or NULL at the end of the source.

static const char *skipQuoted(const char *at, char quote) {
    for (; *at != quote && *at != '\n'; at++) {
        if (*at == '\\')
            at++;
        if (!*at)
            return NULL;
    }
    return at + 1;
}

static const char *skipRawString(const char *at) {
    at = strchr(at, '`');
    return at ? at + 1 : NULL;
}

static const char *skipAfterSlash(const char *at) {
    if (*at == '/')
        return strchr(at, '\n');
    if (*at != '*')
        return at;
    at = strstr(at + 1, "*/");
    return at ? at + 2 : NULL;
}

static const char *skipBlock(const char *at) {
    for (size_t depth = 1; at && depth > 0;) {
        at += strcspn(at, "{}\"'`/");
        char found = *at++;
        if (found == '{')
            depth++;
        else if (found == '}')
            depth--;
        else if (found == '/')
            at = skipAfterSlash(at);
        else if (found == '`')
            at = skipRawString(at);
        else
            at = found ? skipQuoted(at, found) : NULL;
    }
    return at;
}

// A line directive in a block also places the text after the block.
static bool mayHoldLineDirective(const char *start, const char *end) {
    for (const char *at = start; (at = memchr(at, '/', (size_t)(end - at))); at++)
        if ((at[1] == '/' || at[1] == '*') && at[2] == 'l' && HasPrefix(at + 2, "line "))
            return true;
    return false;
}

bool SkipBlock(Lexer *lexer) {
    const char *start = TextAt(lexer->source, lexer->token.span.end);
    const char *end = skipBlock(start);
    if (!end || mayHoldLineDirective(start, end))
        return false;
    lexer->token =
        (Token){.kind = TOKEN_CLOSE_BRACE, .span = SpanOfBytes(lexer->source, end - 1, 1)};
    SeekScanner(lexer, lexer->token.span.end);
    return true;
}
