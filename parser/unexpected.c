// The wording of syntax errors. Common slips get advice. Otherwise the set of tokens that the
// grammar would have taken is put in the user's terms: a statement, an expression, a type, or a
// short list of punctuation.
#include "parser/stream.h"

enum { MAX_QUOTED_LENGTH = 30, MAX_ERRORS_IN_FILE = 250 };

static const char *describeToken(Parser *parser) {
    const Token *token = &parser->token;
    if (IsNewline(token))
        return PeekKind(parser, 1) == TOKEN_END ? TokenKindText(TOKEN_END) : "newline";
    if (token->kind == TOKEN_END || token->kind == TOKEN_COMMA || token->kind == TOKEN_SEMICOLON)
        return TokenKindText(token->kind);
    const char *text = SpanText(token->span);
    if (token->kind == TOKEN_NAME)
        return Format("name %s", text);
    if (IsKeywordToken(token->kind))
        return Format("keyword %s", text);
    if (!IsLiteralToken(token->kind))
        return text;
    bool isShort = strlen(text) <= MAX_QUOTED_LENGTH && !strchr(text, '\n');
    return isShort ? Format("literal %s", text) : "literal";
}

static bool has(TokenSet set, TokenKind kind) {
    return (set & ONLY(kind)) != 0;
}

static const char *listTokens(TokenSet set) {
    Text list = {0};
    for (TokenKind kind = TOKEN_NAME; kind <= TOKEN_VAR; kind++)
        if (has(set, kind))
            AddFormat(&list, "%s%s", list.length > 0 ? " or " : "",
                      kind == TOKEN_SEMICOLON ? "newline" : TokenKindText(kind));
    return TextString(&list);
}

static const char *describeExpected(const Parser *parser, TokenSet expected) {
    const Level *level = &LAST(parser->levels);
    if (has(expected, TOKEN_RETURN))
        return "statement";
    if (has(expected, TOKEN_INT))
        return "expression";
    if (has(expected, TOKEN_MAP))
        return level->owner == TOKEN_INTERFACE ? "method or type" : "type";
    if (has(expected, TOKEN_STRING))
        return "import path in quotes";
    if (has(expected, TOKEN_NAME) && level->owner == TOKEN_STRUCT)
        return "field name or embedded type";
    if (has(expected, TOKEN_NAME))
        return "name";
    if (level->header == TOKEN_FOR && expected == ONLY(TOKEN_SEMICOLON))
        return "a second semicolon in the for clause";
    if (level->header != TOKEN_END && !has(expected, TOKEN_CASE))
        return Format("{ after %s clause", TokenKindText(level->header));
    if (has(expected, TOKEN_ADD_OP)) // an operand is complete, and its bracket is not
        return level->opener == TOKEN_OPEN_PAREN ? ")" : "operator";
    return listTokens(expected & ~ONLY(TOKEN_ELLIPSIS));
}

// endsStatement says whether what has been read would do as a whole statement or declaration.
static bool endsStatement(const Parser *parser, TokenSet expected) {
    const Level *level = &LAST(parser->levels);
    if (level->header != TOKEN_END || level->owner == TOKEN_STRUCT ||
        level->owner == TOKEN_INTERFACE || has(expected, TOKEN_RETURN))
        return false;
    bool isTerminator = parser->token.kind == TOKEN_SEMICOLON || IsCloser(parser->token.kind);
    return has(expected, TOKEN_SEMICOLON) || (has(expected, TOKEN_DEFINE) && !isTerminator);
}

static const char *adviseAtTopLevel(const Parser *parser) {
    if (parser->token.kind == TOKEN_OPEN_BRACE)
        return "unexpected newline before {: the brace belongs on the line above";
    if (IsCloser(parser->token.kind))
        return Format("unexpected %s, with nothing to close", TokenKindText(parser->token.kind));
    return "non-declaration statement outside function body";
}

// Each of these returns the whole message for a common slip, or NULL.

static const char *adviseOnDeclaration(const Parser *parser, TokenSet expected) {
    const Level *level = &LAST(parser->levels);
    TokenKind kind = parser->token.kind;
    TokenKind previous = parser->previous.kind;
    bool isTopLevel = parser->levels.count == 1;
    if (has(expected, TOKEN_PACKAGE))
        return "a Go file starts with a package clause, such as: package main";
    if (isTopLevel && level->first == TOKEN_SEMICOLON)
        return adviseAtTopLevel(parser);
    if (isTopLevel && level->first == TOKEN_FUNC && kind == TOKEN_COMMA)
        return "unexpected comma: several results go in parentheses";
    if (kind == TOKEN_DEFINE && (level->first == TOKEN_VAR || level->first == TOKEN_CONST))
        return "unexpected :=, expected =";
    if (kind == TOKEN_NAME && previous == TOKEN_FUNC && level->first == TOKEN_FUNC)
        return Format("a function inside another has no name of its own: write %s := func(...)",
                      parser->token.bytes);
    if (kind == TOKEN_OPEN_BRACKET && expected == ONLY(TOKEN_OPEN_PAREN))
        return previous == TOKEN_FUNC ? "function type must have no type parameters"
                                      : "method must have no type parameters";
    return NULL;
}

// isInHeaderLiteral says whether the `T{` of `if x == T{...} {` has been taken for the body.
static bool isInHeaderLiteral(const Parser *parser) {
    const Level *level = &LAST(parser->levels);
    return level->isBody && level->owner == TOKEN_NAME &&
           TextAt(parser->file->source, level->pos)[-1] != ' ' &&
           StartOfLine(level->pos) == StartOfLine(parser->token.span.start);
}

static const char *adviseOnStatement(const Parser *parser) {
    TokenKind kind = parser->token.kind;
    TokenKind previous = parser->previous.kind;
    if (kind == TOKEN_ELSE && IsNewline(&parser->previous))
        return "unexpected keyword else: it belongs on the line of the } before it";
    if (previous == TOKEN_ELSE)
        return "else must be followed by if or statement block";
    if (kind == TOKEN_VAR && previous == LAST(parser->levels).header)
        return Format("var declaration not allowed in %s initializer; use :=",
                      TokenKindText(previous));
    if (previous == TOKEN_NAME && parser->previous.bytes == Intern("while"))
        return "Go has no while: write for condition { ... }";
    if (isInHeaderLiteral(parser))
        return "a composite literal in the header of an if, for or switch needs parentheses";
    return NULL;
}

static const char *explain(Parser *parser, TokenSet expected) {
    const char *advice = adviseOnDeclaration(parser, expected);
    if (!advice)
        advice = adviseOnStatement(parser);
    if (advice)
        return advice;
    const char *found = describeToken(parser);
    if (endsStatement(parser, expected))
        return Format("unexpected %s at end of %s", found,
                      LAST(parser->levels).opener == TOKEN_OPEN_BRACE ? "statement"
                                                                      : "declaration");
    return Format("unexpected %s, expected %s", found, describeExpected(parser, expected));
}

static bool isClauseAfterLabel(const Parser *parser) {
    TokenKind kind = parser->token.kind;
    return (kind == TOKEN_CASE || kind == TOKEN_DEFAULT) && parser->previous.kind == TOKEN_COLON;
}

// reportUnclosed blames a bracket that is still open at the end of the file or the next function.
static void reportUnclosed(Parser *parser, Span span, const char *found) {
    const Level *level = &parser->levels.items[CountLevelsBefore(parser, span.start) - 1];
    if (parser->lastError > parser->levels.items[1].pos)
        return; // the likely cause has been reported
    if (ReportSyntaxError(span, "unexpected %s, expected %s", found,
                          TokenKindText(CloserOf(level->opener))))
        ReportNote(FindUnclosed(parser->file->source, (Span){level->pos, span.start}),
                   "this %s seems never to be closed", TokenKindText(level->opener));
}

void ReportUnexpected(Parser *parser, TokenSet expected) {
    Span span = parser->token.span;
    bool isEnd = parser->token.kind == TOKEN_END;
    if (parser->hasGivenUp || (isEnd && CountSyntaxErrors() > parser->earlierErrors))
        return;
    Pos function = FindInterruptingFunc(parser);
    if (HasOnlyCarriageReturns(parser->file->source))
        ReportSyntaxError(span, "lines end in a carriage return alone, which Go takes for a space; "
                                "save the file with LF or CRLF");
    else if (function)
        reportUnclosed(parser, (Span){function, function + strlen("func")}, "function declaration");
    else if (isEnd && parser->levels.count > 1)
        reportUnclosed(parser, span, TokenKindText(TOKEN_END));
    else if (isClauseAfterLabel(parser))
        ReportSyntaxError(parser->previous.span, "missing statement after label");
    else
        ReportSyntaxError(span, "%s", explain(parser, expected));
    parser->lastError = span.start;
    if (CountSyntaxErrors() - parser->earlierErrors >= MAX_ERRORS_IN_FILE) {
        ReportNote(span, "too many syntax errors; the rest of the file was not read");
        GiveUp(parser);
    }
}
