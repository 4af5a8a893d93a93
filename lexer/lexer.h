// From source text to tokens, with semicolons inserted and literals decoded.
#ifndef GOSUB_LEXER_H
#define GOSUB_LEXER_H

#include "base/base.h"
#include "lexer/operator.h"

// Each kind of token, with its name in messages. Operators that the grammar need not tell apart
// share a kind.
#define TOKEN_KINDS(X)                                                                             \
    X(END, "end of file")                                                                          \
    X(NAME, "name")                                                                                \
    X(INT, "integer")                                                                              \
    X(FLOAT, "float")                                                                              \
    X(IMAGINARY, "imaginary")                                                                      \
    X(RUNE, "rune")                                                                                \
    X(STRING, "string")                                                                            \
    X(BAD_LITERAL, "bad literal")                                                                  \
    X(OR_OR, "||")                                                                                 \
    X(AND_AND, "&&")                                                                               \
    X(COMPARE_OP, "operator")                                                                      \
    X(ADD_OP, "operator")                                                                          \
    X(MUL_OP, "operator")                                                                          \
    X(BAR, "|")                                                                                    \
    X(STAR, "*")                                                                                   \
    X(AMPERSAND, "&")                                                                              \
    X(NOT, "!")                                                                                    \
    X(TILDE, "~")                                                                                  \
    X(ARROW, "<-")                                                                                 \
    X(INC_DEC, "operator")                                                                         \
    X(ASSIGN_OP, "operator")                                                                       \
    X(DEFINE, ":=")                                                                                \
    X(ASSIGN, "=")                                                                                 \
    X(COMMA, "comma")                                                                              \
    X(SEMICOLON, "semicolon")                                                                      \
    X(COLON, ":")                                                                                  \
    X(DOT, ".")                                                                                    \
    X(ELLIPSIS, "...")                                                                             \
    X(OPEN_PAREN, "(")                                                                             \
    X(OPEN_BRACKET, "[")                                                                           \
    X(OPEN_BRACE, "{")                                                                             \
    X(CLOSE_PAREN, ")")                                                                            \
    X(CLOSE_BRACKET, "]")                                                                          \
    X(CLOSE_BRACE, "}")                                                                            \
    X(BREAK, "break")                                                                              \
    X(CASE, "case")                                                                                \
    X(CHAN, "chan")                                                                                \
    X(CONST, "const")                                                                              \
    X(CONTINUE, "continue")                                                                        \
    X(DEFAULT, "default")                                                                          \
    X(DEFER, "defer")                                                                              \
    X(ELSE, "else")                                                                                \
    X(FALLTHROUGH, "fallthrough")                                                                  \
    X(FOR, "for")                                                                                  \
    X(FUNC, "func")                                                                                \
    X(GO, "go")                                                                                    \
    X(GOTO, "goto")                                                                                \
    X(IF, "if")                                                                                    \
    X(IMPORT, "import")                                                                            \
    X(INTERFACE, "interface")                                                                      \
    X(MAP, "map")                                                                                  \
    X(PACKAGE, "package")                                                                          \
    X(RANGE, "range")                                                                              \
    X(RETURN, "return")                                                                            \
    X(SELECT, "select")                                                                            \
    X(STRUCT, "struct")                                                                            \
    X(SWITCH, "switch")                                                                            \
    X(TYPE, "type")                                                                                \
    X(VAR, "var")

#define TOKEN_ENUMERATOR(kind, text) TOKEN_##kind,
typedef enum { TOKEN_KINDS(TOKEN_ENUMERATOR) } TokenKind;
#undef TOKEN_ENUMERATOR

typedef struct {
    TokenKind kind;
    Span span; // empty for an inserted semicolon
    union {
        Operator op;
        int32_t rune;
        uint32_t length; // of bytes
    };
    // A Name; a number's spelling without underscores or the i; a string's decoded bytes.
    const char *bytes;
} Token;

// A //go:name or //gosub:name comment.
typedef struct {
    Span span;
    Name name;             // "go:noinline"
    const char *arguments; // the rest of the line, trimmed
} Directive;

typedef LIST(Directive *) DirectiveList;

typedef struct {
    Source *source;
    void *scanner;            // flex's state
    Token token;              // the last one read
    DirectiveList directives; // those passed so far
} Lexer;

// CheckEncoding reports a source that is not UTF-8 text. Only one that passes may be scanned.
bool CheckEncoding(const Source *source);

Pos StartOfText(const Source *source); // after any byte order mark

// HasOnlyCarriageReturns says whether lines end as on the classic Mac OS, making one line for Go.
bool HasOnlyCarriageReturns(const Source *source);

void OpenLexer(Lexer *lexer, Source *source, Pos from);
void CloseLexer(Lexer *lexer);

// ReadToken advances lexer->token. It reports malformed tokens, and repeats TOKEN_END for ever.
void ReadToken(Lexer *lexer);

// SkipBlock, with lexer->token an opening brace, makes it the matching closing one without
// reading the tokens between. It changes nothing and returns false if the block is not closed, or
// may hold a line directive.
bool SkipBlock(Lexer *lexer);

static inline const char *TextAt(const Source *source, Pos pos) {
    return source->text + (pos - source->base);
}

static inline Span FirstByte(Pos pos) {
    return (Span){pos, pos + 1};
}

const char *StartOfLine(Pos pos);

// IsNewline says whether a token is a semicolon that the scanner inserted.
static inline bool IsNewline(const Token *token) {
    return token->kind == TOKEN_SEMICOLON && token->span.start == token->span.end;
}

const char *TokenKindText(TokenKind kind);

static inline bool IsLiteralToken(TokenKind kind) {
    return kind >= TOKEN_INT && kind <= TOKEN_BAD_LITERAL;
}

static inline bool IsKeywordToken(TokenKind kind) {
    return kind >= TOKEN_BREAK;
}

// ReportSyntaxError reports a mistake after which the tree no longer shows what the author meant,
// so that checking it would only add noise. A line gets one such error; the result says whether
// this was it.
bool ReportSyntaxError(Span span, const char *format, ...) PRINTF(2, 3);
bool HasSyntaxErrorOnLine(Pos pos);
int CountSyntaxErrors(void);

#endif
