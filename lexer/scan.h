// What the scanner's actions call. A Read function fills in the token and returns its kind; a
// Reject function reports an error.
#ifndef GOSUB_SCAN_H
#define GOSUB_SCAN_H

#include "lexer/lexer.h"

typedef struct {
    const char *bytes; // in the source, so not NUL-terminated
    size_t length;
} Lexeme;

static inline Span SpanOfBytes(const Source *source, const char *bytes, size_t length) {
    Pos start = source->base + (Pos)(bytes - source->text);
    return (Span){start, start + (Pos)length};
}

// MayEndStatement says whether a newline after such a token stands for a semicolon.
static inline bool MayEndStatement(TokenKind kind) {
    switch (kind) {
    case TOKEN_NAME:
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
    case TOKEN_FALLTHROUGH:
    case TOKEN_RETURN:
    case TOKEN_INC_DEC:
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_BRACE:
        return true;
    default:
        return IsLiteralToken(kind);
    }
}

// scanner.l
void SeekScanner(Lexer *lexer, Pos pos);

// encoding.c
Span EndOfText(const Source *source); // before any trailing white space
TokenKind ReadUnicodeName(Token *token, Lexeme lexeme);
void RejectCharacter(Pos pos, const char *bytes);

// token.c
TokenKind ReadName(Token *token, Lexeme lexeme);
TokenKind RejectUnterminated(const Token *token, const char *message);

// number.c
TokenKind ReadNumber(Token *token, Lexeme lexeme, TokenKind kind);
TokenKind RejectNumber(const Token *token, Lexeme lexeme);

// string.c
TokenKind ReadString(Token *token, Lexeme lexeme);
TokenKind ReadRawString(Token *token, Lexeme lexeme);
TokenKind ReadRune(Token *token, Lexeme lexeme);

// comment.c
void ReadLineComment(Lexer *lexer, Lexeme comment);
void ReadGeneralComment(Lexer *lexer, Lexeme comment);

#endif
