// The parser's state, and the stream of tokens between the scanner and the grammar.
#ifndef GOSUB_STREAM_H
#define GOSUB_STREAM_H

#include "parser/parser.h"

// An open bracket, or the top level.
typedef struct {
    TokenKind opener; // TOKEN_END for the top level
    Pos pos;
    bool isBody;      // of an if, for or switch
    TokenKind owner;  // the token before the opener: `type` for a group of type specs
    TokenKind first;  // of the current item; TOKEN_SEMICOLON before it has one
    TokenKind header; // if, for or switch until its body opens; otherwise TOKEN_END
    // Bounds on the height of the tree: of the current item's own chain of operators, of the
    // tallest bracket in that item, and of the tallest item so far.
    int chain, inner, tallest;
} Level;

typedef struct {
    File *file;
    ParseMode mode;
    Stmt *body;        // the result of START_BODY
    int startSymbol;   // to hand to the grammar first, or 0
    Pos end;           // where the stream ends
    bool hasGivenUp;   // a limit was passed, so the stream has ended early
    Pos lastError;     // of the last unexpected token
    int earlierErrors; // syntax errors in other text

    Lexer lexer;
    LIST(Token) ahead; // read from the lexer, and due from ahead.items[aheadAt] on
    int aheadAt;
    Token token, previous;
    TokenKind beforePrevious;
    bool isUnread;      // token is due again
    LIST(Level) levels; // as they stand before token
} Parser;

typedef uint64_t TokenSet;

#define ONLY(kind) ((TokenSet)1 << (kind))
_Static_assert(TOKEN_VAR < 64, "a TokenSet has a bit for each kind");

static inline bool IsOpener(TokenKind kind) {
    return kind >= TOKEN_OPEN_PAREN && kind <= TOKEN_OPEN_BRACE;
}

static inline bool IsCloser(TokenKind kind) {
    return kind >= TOKEN_CLOSE_PAREN && kind <= TOKEN_CLOSE_BRACE;
}

static inline TokenKind CloserOf(TokenKind opener) {
    return opener + (TOKEN_CLOSE_PAREN - TOKEN_OPEN_PAREN);
}

static inline bool Closes(TokenKind closer, TokenKind opener) {
    return IsOpener(opener) && closer == CloserOf(opener);
}

// stream.c
void OpenStream(Parser *parser, Span span);
void Advance(Parser *parser);
TokenKind PeekKind(Parser *parser, int distance); // 1 is the token after the current one
int CountLevelsBefore(const Parser *parser, Pos pos);
void GiveUp(Parser *parser); // ends the stream
void RefuseNesting(Parser *parser, Span span);

// unexpected.c
void ReportUnexpected(Parser *parser, TokenSet expected);

// recovery.c

// SkipItem drops the rest of a faulty item of a bracketed list. It returns false if the list is
// beyond saving.
bool SkipItem(Parser *parser, Pos listStart, Pos itemStart);
// SkipToDeclaration finds the next top-level declaration, and returns false if there is none.
bool SkipToDeclaration(Parser *parser);
// FindInterruptingFunc returns the position of a `func` at the margin of the current line, if a
// bracket from an earlier line is still open; otherwise 0.
Pos FindInterruptingFunc(const Parser *parser);
// FindUnclosed returns the opener that most likely lacks its closer, in text that starts with an
// opener and does not close it.
Span FindUnclosed(Source *source, Span text);

#endif
