// The comments that mean something: //go: and //gosub: directives, which are collected for the
// parser, and line directives, which go straight to the source's table of positions.
#include "lexer/scan.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_LINE_OR_COLUMN = 1 << 30 };

static const char linePrefix[] = "line ";

static void addDirective(Lexer *lexer, Lexeme comment) {
    while (isspace((unsigned char)comment.bytes[comment.length - 1]))
        comment.length--;
    const char *text = CopyBytes(comment.bytes + 2, comment.length - 2);
    size_t nameLength = strcspn(text, " \t");
    Directive *directive = NEW(Directive);
    directive->span = SpanOfBytes(lexer->source, comment.bytes, comment.length);
    directive->name = InternBytes(text, nameLength);
    directive->arguments = text + nameLength + strspn(text + nameLength, " \t");
    APPEND(lexer->directives, directive);
}

// cutNumber removes a final ":digits" from text and returns the number, or else -1.
static long cutNumber(char *text) {
    char *colon = strrchr(text, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return -1;
    *colon = '\0';
    return strtol(colon + 1, NULL, 10);
}

static bool isValidNumber(long number) {
    return number > 0 && number <= MAX_LINE_OR_COLUMN;
}

// resolveFile takes a relative name to be beside the source, as the specification of //line does.
static const char *resolveFile(const Source *source, const char *name) {
    const char *slash = strrchr(source->path, '/');
    if (name[0] == '/' || name[0] == '\0' || !slash)
        return name;
    return Format("%.*s/%s", (int)(slash - source->path), source->path, name);
}

// readLineDirective reads "file:line" or "file:line:column", which holds for the text at from.
static void readLineDirective(Lexer *lexer, char *text, Pos from) {
    if (!strchr(text, ':'))
        return;
    Span span = lexer->token.span;
    long last = cutNumber(text);
    long beforeLast = last < 0 ? -1 : cutNumber(text);
    bool hasColumn = beforeLast >= 0;
    long line = hasColumn ? beforeLast : last;
    if (!isValidNumber(line) || !isValidNumber(last)) {
        ReportError(span, "invalid %s number in line directive",
                    isValidNumber(line) ? "column" : "line");
        return;
    }
    Location location = {resolveFile(lexer->source, text), (int)line, hasColumn ? (int)last : 0,
                         *text ? text : "??"};
    if (hasColumn && !*text) { // the file stays what it was
        Location before = Locate(span.start);
        location.file = before.file;
        location.recordedFile =
            before.recordedFile == lexer->source->path ? NULL : before.recordedFile;
    }
    AddLineDirective(lexer->source, from, location);
}

// copyLineDirective returns the text between "line " and the comment's closing bytes.
static char *copyLineDirective(Lexeme comment, size_t closingLength) {
    size_t openingLength = 2 + strlen(linePrefix);
    return CopyBytes(comment.bytes + openingLength, comment.length - openingLength - closingLength);
}

void ReadLineComment(Lexer *lexer, Lexeme comment) {
    const char *text = comment.bytes + 2;
    if (*text != 'g' && *text != 'l')
        return;
    if (HasPrefix(text, "go:") || HasPrefix(text, "gosub:")) {
        addDirective(lexer, comment);
        return;
    }
    Span span = lexer->token.span;
    bool startsLine = span.start == StartOfText(lexer->source) || comment.bytes[-1] == '\n';
    if (startsLine && HasPrefix(text, linePrefix) && comment.bytes[comment.length] == '\n') {
        bool endsInReturn = comment.bytes[comment.length - 1] == '\r';
        readLineDirective(lexer, copyLineDirective(comment, endsInReturn), span.end + 1);
    }
}

void ReadGeneralComment(Lexer *lexer, Lexeme comment) {
    if (HasPrefix(comment.bytes + 2, linePrefix))
        readLineDirective(lexer, copyLineDirective(comment, 2), lexer->token.span.end);
}
