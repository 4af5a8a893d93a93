// The stream of tokens, with lookahead and a stack of the open brackets. The stack tells the
// grammar's symbols apart (symbol.c), guides recovery, and bounds the height of the tree, so that
// later passes may recurse freely.
#include "parser/stream.h"

static int larger(int left, int right) {
    return left > right ? left : right;
}

static void openLevel(Parser *parser, TokenKind opener, Pos pos) {
    Level level = {
        .opener = opener, .pos = pos, .owner = parser->previous.kind, .first = TOKEN_SEMICOLON};
    APPEND(parser->levels, level);
}

void OpenStream(Parser *parser, Span span) {
    OpenLexer(&parser->lexer, parser->file->source, span.start);
    parser->end = span.end;
    parser->earlierErrors = CountSyntaxErrors();
    parser->token.kind = TOKEN_SEMICOLON;
    openLevel(parser, TOKEN_END, 0);
}

int CountLevelsBefore(const Parser *parser, Pos pos) {
    int count = parser->levels.count;
    while (parser->levels.items[count - 1].pos >= pos)
        count--;
    return count;
}

void GiveUp(Parser *parser) {
    parser->hasGivenUp = true;
    parser->token.kind = TOKEN_END;
}

void RefuseNesting(Parser *parser, Span span) {
    ReportSyntaxError(span,
                      "nested too deeply: the limit is %d operations or statements in a chain",
                      MAX_CHAIN_LENGTH);
    GiveUp(parser);
}

static void endItem(Level *level) {
    level->tallest = larger(level->tallest, level->chain + level->inner);
    level->chain = level->inner = 0;
}

static void closeLevel(Parser *parser) {
    Level *closed = &LAST(parser->levels);
    endItem(closed);
    parser->levels.count--;
    LAST(parser->levels).inner = larger(LAST(parser->levels).inner, closed->tallest);
}

// A brace also closes any other brackets left open in it. Any other stray closer closes nothing.
static void passCloser(Parser *parser, TokenKind closer) {
    while (closer == TOKEN_CLOSE_BRACE && parser->levels.count > 1 &&
           LAST(parser->levels).opener != TOKEN_OPEN_BRACE)
        closeLevel(parser);
    if (Closes(closer, LAST(parser->levels).opener))
        closeLevel(parser);
}

static void passOpener(Parser *parser, const Token *opener) {
    bool isBody = opener->kind == TOKEN_OPEN_BRACE && LAST(parser->levels).header != TOKEN_END;
    if (isBody)
        LAST(parser->levels).header = TOKEN_END;
    openLevel(parser, opener->kind, opener->span.start);
    LAST(parser->levels).isBody = isBody;
    if (parser->levels.count - 1 > MAX_BRACKET_DEPTH) {
        ReportSyntaxError(opener->span, "nested too deeply: the limit is %d open brackets",
                          MAX_BRACKET_DEPTH);
        GiveUp(parser);
    }
}

// passToken brings the stack up to date with the current token.
static void passToken(Parser *parser) {
    TokenKind kind = parser->token.kind;
    Level *level = &LAST(parser->levels);
    if (level->first == TOKEN_SEMICOLON || kind == TOKEN_SEMICOLON)
        level->first = kind;
    if (kind == TOKEN_NAME || IsLiteralToken(kind))
        return;
    if (kind == TOKEN_IF || kind == TOKEN_FOR || kind == TOKEN_SWITCH)
        level->header = kind;

    if (kind == TOKEN_COMMA || kind == TOKEN_SEMICOLON || kind == TOKEN_CASE)
        endItem(level);
    else if (IsCloser(kind))
        passCloser(parser, kind);
    else if (++level->chain + level->inner > MAX_CHAIN_LENGTH)
        RefuseNesting(parser, parser->token.span);
    else if (IsOpener(kind))
        passOpener(parser, &parser->token);
}

static void takeToken(Parser *parser) {
    if (parser->aheadAt == parser->ahead.count) {
        ReadToken(&parser->lexer);
        parser->token = parser->lexer.token;
        return;
    }
    parser->token = parser->ahead.items[parser->aheadAt++];
    if (parser->aheadAt == parser->ahead.count)
        parser->aheadAt = parser->ahead.count = 0;
}

void Advance(Parser *parser) {
    if (parser->isUnread) {
        parser->isUnread = false;
        return;
    }
    if (parser->token.kind != TOKEN_END)
        passToken(parser);
    if (parser->token.kind == TOKEN_END)
        return;
    parser->beforePrevious = parser->previous.kind;
    parser->previous = parser->token;
    if (parser->token.span.end < parser->end)
        takeToken(parser);
    else
        parser->token = (Token){.kind = TOKEN_END, .span = {parser->end, parser->end}};
}

TokenKind PeekKind(Parser *parser, int distance) {
    while (parser->ahead.count - parser->aheadAt < distance) {
        ReadToken(&parser->lexer);
        APPEND(parser->ahead, parser->lexer.token);
    }
    return parser->ahead.items[parser->aheadAt + distance - 1].kind;
}
