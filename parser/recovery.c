// Finding the place to go on after a syntax error. Brackets say where the faulty item ends; where
// they are themselves the fault, indentation does. In doubt more is skipped, as a missed error
// costs one more run, while a false one sends the reader astray.
#include "parser/stream.h"

// The list that a faulty item belongs to.
typedef struct {
    int depth;    // the number of levels, its own included
    bool isGroup; // of specs, in parentheses
    bool isClauseBody;
    size_t indentation; // of the item
} List;

static size_t indentationAt(Pos pos) {
    return strspn(StartOfLine(pos), " \t");
}

static bool isAtMargin(Pos pos) {
    return LocatePhysical(pos).column == 1;
}

static bool startsDeclaration(const Token *token) {
    TokenSet keywords = ONLY(TOKEN_CONST) | ONLY(TOKEN_FUNC) | ONLY(TOKEN_IMPORT) |
                        ONLY(TOKEN_TYPE) | ONLY(TOKEN_VAR);
    return (ONLY(token->kind) & keywords) && isAtMargin(token->span.start);
}

static List findList(const Parser *parser, Pos listStart, Pos itemStart) {
    List list = {.depth = CountLevelsBefore(parser, listStart),
                 .indentation = indentationAt(itemStart)};
    list.isGroup = parser->levels.items[list.depth - 1].opener == TOKEN_OPEN_PAREN;
    list.isClauseBody = *TextAt(parser->file->source, listStart - 1) == ':';
    return list;
}

// endsList says whether the current token is the list's closer, or the next clause's keyword.
static bool endsList(const Parser *parser, List list) {
    TokenKind kind = parser->token.kind;
    bool isNextClause = list.isClauseBody && (kind == TOKEN_CASE || kind == TOKEN_DEFAULT);
    if (!isNextClause && !Closes(kind, parser->levels.items[list.depth - 1].opener))
        return false;
    if (kind == TOKEN_CLOSE_PAREN)
        return parser->levels.count == list.depth;
    for (int inner = parser->levels.count - 1; inner >= list.depth; inner--)
        if (parser->levels.items[inner].opener == TOKEN_OPEN_BRACE)
            return false;
    return true;
}

// startsItem says whether the current token begins an item of the list.
static bool startsItem(const Parser *parser, List list) {
    const Token *token = &parser->token;
    TokenSet continuations = ONLY(TOKEN_ELSE) | ONLY(TOKEN_CASE) | ONLY(TOKEN_DEFAULT);
    if (parser->previous.kind != TOKEN_SEMICOLON || (ONLY(token->kind) & continuations) ||
        IsCloser(token->kind))
        return false;
    if (!IsNewline(&parser->previous))
        return parser->levels.count == list.depth && LAST(parser->levels).header == TOKEN_END;
    size_t indentation = indentationAt(token->span.start);
    if (parser->levels.count == list.depth)
        return indentation <= list.indentation;
    bool mayBeLabel = token->kind == TOKEN_NAME && LAST(parser->levels).opener == TOKEN_OPEN_BRACE;
    return indentation <= list.indentation && !mayBeLabel;
}

// closesItem says whether the current token is a closer that lines up with the item and not with
// the list's opener: the item has then lost its own opener.
static bool closesItem(const Parser *parser, List list) {
    Pos pos = parser->token.span.start;
    size_t listIndentation = indentationAt(parser->levels.items[list.depth - 1].pos);
    size_t indentation = indentationAt(pos);
    bool startsLine = (size_t)LocatePhysical(pos).column == indentation + 1;
    return IsCloser(parser->token.kind) && startsLine && indentation >= list.indentation &&
           list.indentation > listIndentation;
}

static void resumeAt(Parser *parser, int depth) {
    parser->levels.count = depth;
    LAST(parser->levels).first = TOKEN_SEMICOLON;
    LAST(parser->levels).header = TOKEN_END;
    parser->isUnread = true;
}

Pos FindInterruptingFunc(const Parser *parser) {
    Pos pos = parser->token.span.start;
    Pos margin = pos - (Pos)(LocatePhysical(pos).column - 1);
    bool isInBracket = parser->levels.count > 1 && parser->levels.items[1].pos < margin;
    return isInBracket && HasPrefix(StartOfLine(pos), "func ") ? margin : 0;
}

bool SkipItem(Parser *parser, Pos listStart, Pos itemStart) {
    if (FindInterruptingFunc(parser))
        return false;
    List list = findList(parser, listStart, itemStart);
    Pos faulty = parser->token.span.start;
    for (; parser->token.kind != TOKEN_END && parser->levels.count >= list.depth; Advance(parser)) {
        if (startsDeclaration(&parser->token) && (list.isGroup || list.indentation > 0))
            return false;
        bool isAtEnd = endsList(parser, list);
        if (isAtEnd && closesItem(parser, list))
            return false;
        if (isAtEnd || (parser->token.span.start != faulty && startsItem(parser, list))) {
            resumeAt(parser, list.depth);
            return true;
        }
    }
    return false;
}

// The braces are read again, for the first that is closed further left than it was opened: what
// closes it was meant for an outer one.
Span FindUnclosed(Source *source, Span text) {
    Pos culprit = text.start;
    LIST(Pos) open = {0};
    Lexer lexer;
    OpenLexer(&lexer, source, text.start);
    for (ReadToken(&lexer); lexer.token.span.start < text.end; ReadToken(&lexer)) {
        Pos pos = lexer.token.span.start;
        if (lexer.token.kind == TOKEN_OPEN_BRACE) {
            APPEND(open, pos);
        } else if (lexer.token.kind == TOKEN_CLOSE_BRACE && open.count > 0) {
            Pos opener = open.items[--open.count];
            if (indentationAt(pos) < indentationAt(opener)) {
                culprit = opener;
                break;
            }
        }
    }
    CloseLexer(&lexer);
    return FirstByte(culprit);
}

bool SkipToDeclaration(Parser *parser) {
    while (parser->token.kind != TOKEN_END && !startsDeclaration(&parser->token))
        Advance(parser);
    resumeAt(parser, 1);
    return parser->token.kind != TOKEN_END;
}
