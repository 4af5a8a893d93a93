// From tokens to the grammar's symbols. Most map one to one. The exceptions are the "[" of a type
// declaration's parameters, a skipped function body, and the early end of PARSE_IMPORTS.
#include "parser/grammar.h"

#define SYMBOL_OF_TOKEN(kind, text) GRAMMAR_##kind,
static const int symbols[] = {TOKEN_KINDS(SYMBOL_OF_TOKEN)};
#undef SYMBOL_OF_TOKEN

TokenSet TokensOfSymbol(int symbol) {
    for (int kind = 0; kind < COUNT(symbols); kind++)
        if (symbols[kind] == symbol)
            return ONLY(kind);
    return 0;
}

static bool followsTypeSpecName(const Parser *parser) {
    const Level *level = &LAST(parser->levels);
    TokenKind before = parser->beforePrevious;
    bool isInGroup = level->opener == TOKEN_OPEN_PAREN && level->owner == TOKEN_TYPE;
    bool startsGroupItem = isInGroup && (before == TOKEN_OPEN_PAREN || before == TOKEN_SEMICOLON);
    return parser->previous.kind == TOKEN_NAME && (before == TOKEN_TYPE || startsGroupItem);
}

// cannotBeLength says whether the current brackets hold a comma of their own, or precede "=".
static bool cannotBeLength(Parser *parser) {
    int distance = 1;
    for (int depth = 1; depth > 0; distance++) {
        TokenKind kind = PeekKind(parser, distance);
        if (kind == TOKEN_END || depth > MAX_BRACKET_DEPTH)
            return false;
        if (depth == 1 && (kind == TOKEN_COMMA || kind == TOKEN_SEMICOLON))
            return kind == TOKEN_COMMA;
        depth += IsOpener(kind) - IsCloser(kind);
    }
    return PeekKind(parser, distance) == TOKEN_ASSIGN;
}

// opensTypeParams tells `type T[P any] E` from `type T [N]E`. What reads as an expression, such as
// [P *C], passes for an array here, and NewTypeDecl looks at it again.
static bool opensTypeParams(Parser *parser) {
    if (!followsTypeSpecName(parser) || PeekKind(parser, 1) != TOKEN_NAME)
        return false;
    switch (PeekKind(parser, 2)) {
    case TOKEN_NAME:
    case TOKEN_COMMA:
    case TOKEN_OPEN_BRACKET:
    case TOKEN_TILDE:
    case TOKEN_ARROW:
    case TOKEN_CHAN:
    case TOKEN_FUNC:
    case TOKEN_INTERFACE:
    case TOKEN_MAP:
    case TOKEN_STRUCT:
        return true;
    case TOKEN_STAR:
    case TOKEN_OPEN_PAREN:
        return cannotBeLength(parser);
    default:
        return false;
    }
}

static bool opensSkippableBody(const Parser *parser) {
    TokenKind previous = parser->previous.kind;
    return parser->mode == PARSE_DECLARATIONS && parser->levels.count == 1 &&
           LAST(parser->levels).first == TOKEN_FUNC && previous != TOKEN_STRUCT &&
           previous != TOKEN_INTERFACE && parser->ahead.count == 0;
}

static bool skipBody(Parser *parser) {
    if (!SkipBlock(&parser->lexer)) {
        parser->mode = PARSE_ALL; // trying again at each function would take quadratic time
        return false;
    }
    parser->token = parser->lexer.token;
    return true;
}

static bool endsImports(const Parser *parser) {
    return parser->mode == PARSE_IMPORTS && parser->levels.count == 1 &&
           parser->previous.kind == TOKEN_SEMICOLON && parser->file->packageName &&
           parser->token.kind != TOKEN_IMPORT;
}

int ReadSymbol(GRAMMAR_STYPE *value, Span *span, Parser *parser) {
    if (parser->startSymbol) {
        int symbol = parser->startSymbol;
        parser->startSymbol = 0;
        return symbol;
    }
    Advance(parser);
    const Token *token = &parser->token;
    *span = token->span;
    if (endsImports(parser))
        return GRAMMAR_END;
    if (token->kind == TOKEN_OPEN_BRACKET && opensTypeParams(parser))
        return GRAMMAR_OPEN_TYPE_PARAMS;
    if (token->kind == TOKEN_OPEN_BRACE && opensSkippableBody(parser) && skipBody(parser)) {
        span->end = token->span.end;
        return GRAMMAR_SKIPPED_BODY;
    }
    // The members for symbols of one type share their place in the union.
    if (token->kind == TOKEN_NAME)
        value->GRAMMAR_NAME = NewNameExpr(token->span, token->bytes);
    else if (IsLiteralToken(token->kind))
        value->GRAMMAR_STRING = NewLiteralExpr(token);
    else
        value->GRAMMAR_ADD_OP = token->op;
    return symbols[token->kind];
}
