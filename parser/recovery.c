// Finding the place to go on after a syntax error. Brackets say where the faulty item ends; where
// they are themselves the fault, indentation does. In doubt more is skipped, as a missed error
// costs one more run, while a false one sends the reader astray.
#include "parser/stream.h"

static const char *startOfLine(Pos pos) {
    const Source *source = SourceAt(pos);
    return source->text + (pos - source->base) - (LocatePhysical(pos).column - 1);
}

static size_t indentationAt(Pos pos) {
    return strspn(startOfLine(pos), " \t");
}

static bool startsDeclaration(const Token *token) {
    TokenSet keywords = ONLY(TOKEN_CONST) | ONLY(TOKEN_FUNC) | ONLY(TOKEN_IMPORT) |
                        ONLY(TOKEN_TYPE) | ONLY(TOKEN_VAR);
    return (ONLY(token->kind) & keywords) && LocatePhysical(token->span.start).column == 1;
}

static bool followsNewline(const Parser *parser) {
    const Token *previous = &parser->previous;
    return previous->kind == TOKEN_SEMICOLON && previous->span.start == previous->span.end;
}

static int countLevelsBefore(const Parser *parser, Pos pos) {
    int count = parser->levels.count;
    while (parser->levels.items[count - 1].pos >= pos)
        count--;
    return count;
}

// closesList says whether the current token is the closer of the list at the given depth.
static bool closesList(const Parser *parser, int depth) {
    TokenKind kind = parser->token.kind;
    if (!Closes(kind, parser->levels.items[depth - 1].opener))
        return false;
    for (int inner = parser->levels.count - 1; inner >= depth; inner--)
        if (kind != TOKEN_CLOSE_BRACE || parser->levels.items[inner].opener == TOKEN_OPEN_BRACE)
            return false;
    return true;
}

// startsItem says whether the current token begins an item of the list at the given depth.
static bool startsItem(const Parser *parser, int depth, size_t indentation) {
    const Token *token = &parser->token;
    if (parser->previous.kind != TOKEN_SEMICOLON || token->kind == TOKEN_ELSE)
        return false;
    bool isInHeader = parser->levels.items[depth - 1].header != TOKEN_END;
    if (parser->levels.count == depth && !isInHeader)
        return true;
    bool continuesItem = IsCloser(token->kind) || token->kind == TOKEN_OPEN_BRACE ||
                         token->kind == TOKEN_CASE || token->kind == TOKEN_DEFAULT;
    bool mayBeLabel = token->kind == TOKEN_NAME && LAST(parser->levels).opener == TOKEN_OPEN_BRACE;
    return followsNewline(parser) && !continuesItem && !mayBeLabel &&
           indentationAt(token->span.start) <= indentation;
}

static void resumeAt(Parser *parser, int depth) {
    parser->levels.count = depth;
    LAST(parser->levels).first = TOKEN_SEMICOLON;
    LAST(parser->levels).header = TOKEN_END;
    parser->isUnread = true;
}

bool SkipItem(Parser *parser, Pos listStart, Pos itemStart) {
    int depth = countLevelsBefore(parser, listStart);
    size_t indentation = indentationAt(itemStart);
    if (HasPrefix(startOfLine(itemStart), "func ") && LocatePhysical(itemStart).column == 1)
        return false; // a new function, so the list was never closed
    Pos faulty = parser->token.span.start;
    for (; parser->token.kind != TOKEN_END && parser->levels.count >= depth; Advance(parser)) {
        if (startsDeclaration(&parser->token) && indentation > 0)
            return false;
        bool hasMoved = parser->token.span.start != faulty;
        if (closesList(parser, depth) || (hasMoved && startsItem(parser, depth, indentation))) {
            resumeAt(parser, depth);
            return true;
        }
    }
    return false;
}

bool SkipToDeclaration(Parser *parser) {
    while (parser->token.kind != TOKEN_END && !startsDeclaration(&parser->token))
        Advance(parser);
    resumeAt(parser, 1);
    return parser->token.kind != TOKEN_END;
}
