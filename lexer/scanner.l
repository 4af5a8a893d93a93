/* Go's tokens. The patterns for literals are those of the specification; each is followed by a
   looser one that catches a malformed literal whole, so that it gets one precise error.

   The scanner runs over the source in place, and its input is valid UTF-8 without NULs. */

%top{
#include "lexer/scan.h"
}

%option reentrant full 8bit never-interactive warn nodefault
%option noyywrap noinput nounput
%option prefix="goScanner" extra-type="Lexer *"

%{
#define YY_DECL static TokenKind scanToken(yyscan_t yyscanner)
#define yyterminate() return TOKEN_END

/* flex ends each match with a NUL. Others read the source too, so the byte goes straight back. */
#define YY_USER_ACTION                                                                             \
    yytext[yyleng] = yyg->yy_hold_char;                                                            \
    lexeme = (Lexeme){yytext, (size_t)yyleng};                                                     \
    token->span = SpanOfBytes(lexer->source, yytext, (size_t)yyleng);

#define OPERATOR(kind, which) return token->op = (which), (kind)
%}

DECIMALS        [0-9](_?[0-9])*
HEXES           [0-9a-fA-F](_?[0-9a-fA-F])*
INT             0(_?[0-7])*|[1-9](_?[0-9])*|0[bB](_?[01])+|0[oO](_?[0-7])+|0[xX]_?{HEXES}
EXPONENT        [eE][+-]?{DECIMALS}
DECIMAL_FLOAT   ({DECIMALS}\.{DECIMALS}?|\.{DECIMALS}){EXPONENT}?|{DECIMALS}{EXPONENT}
HEX_FLOAT       0[xX](_?{HEXES}(\.{HEXES}?)?|\.{HEXES})[pP][+-]?{DECIMALS}
FLOAT           {DECIMAL_FLOAT}|{HEX_FLOAT}
LOOSE_DECIMAL   ([0-9]|0[bBoO])[0-9_]*(\.[0-9_]*)?|\.[0-9][0-9_]*
LOOSE_HEX       0[xX][0-9a-fA-F_]*(\.[0-9a-fA-F_]*)?
LOOSE_POWER     [+-]?[0-9_]*
LOOSE_NUMBER    ({LOOSE_DECIMAL}([eEpP]{LOOSE_POWER})?|{LOOSE_HEX}([pP]{LOOSE_POWER})?)i?

IN_STRING       [^"\\\n]|\\.
IN_RUNE         [^'\\\n]|\\.
IN_COMMENT      [^*]|\*+[^*/]

/* Names take in any character outside ASCII and check it afterwards, but for U+0080 to U+00A9 and
   U+2000 to U+203F: the spaces, quotes and dashes of typeset text. */
TAIL            [\x80-\xBF]
TYPESET         \xC2[\x80-\xA9]|\xE2\x80{TAIL}
WIDE_2          \xC2[\xAA-\xBF]|[\xC3-\xDF]{TAIL}
WIDE_3          \xE2[\x81-\xBF]{TAIL}|[\xE0\xE1\xE3-\xEF]{TAIL}{2}
LETTER          [A-Za-z_]|{WIDE_2}|{WIDE_3}|[\xF0-\xF4]{TAIL}{3}
CURLY_QUOTE     \xE2\x80[\x98-\x9F]
NOT_QUOTE       [^"\n\xE2]|\xE2[\x81-\xBF]|\xE2\x80[^\x98-\x9F]

%%

%{
    Lexer *lexer = yyextra;
    Token *token = &lexer->token;
    Lexeme lexeme;
    bool newlineEndsStatement = MayEndStatement(token->kind);
%}

[ \t\r]+                { }
\n[ \t]*                { if (newlineEndsStatement) return TOKEN_SEMICOLON; }
"//".*                  { ReadLineComment(lexer, lexeme); }
"/*"{IN_COMMENT}*\*+"/" {
                            ReadGeneralComment(lexer, lexeme);
                            if (newlineEndsStatement && memchr(lexeme.bytes, '\n', lexeme.length))
                                return TOKEN_SEMICOLON;
                        }
"/*"{IN_COMMENT}*\**    { RejectUnterminated(token, "comment not terminated"); }

"break"                 { return TOKEN_BREAK; }
"case"                  { return TOKEN_CASE; }
"chan"                  { return TOKEN_CHAN; }
"const"                 { return TOKEN_CONST; }
"continue"              { return TOKEN_CONTINUE; }
"default"               { return TOKEN_DEFAULT; }
"defer"                 { return TOKEN_DEFER; }
"else"                  { return TOKEN_ELSE; }
"fallthrough"           { return TOKEN_FALLTHROUGH; }
"for"                   { return TOKEN_FOR; }
"func"                  { return TOKEN_FUNC; }
"go"                    { return TOKEN_GO; }
"goto"                  { return TOKEN_GOTO; }
"if"                    { return TOKEN_IF; }
"import"                { return TOKEN_IMPORT; }
"interface"             { return TOKEN_INTERFACE; }
"map"                   { return TOKEN_MAP; }
"package"               { return TOKEN_PACKAGE; }
"range"                 { return TOKEN_RANGE; }
"return"                { return TOKEN_RETURN; }
"select"                { return TOKEN_SELECT; }
"struct"                { return TOKEN_STRUCT; }
"switch"                { return TOKEN_SWITCH; }
"type"                  { return TOKEN_TYPE; }
"var"                   { return TOKEN_VAR; }

"||"                    { OPERATOR(TOKEN_OR_OR, OPERATOR_OR_OR); }
"&&"                    { OPERATOR(TOKEN_AND_AND, OPERATOR_AND_AND); }
"=="                    { OPERATOR(TOKEN_COMPARE_OP, OPERATOR_EQUAL); }
"!="                    { OPERATOR(TOKEN_COMPARE_OP, OPERATOR_NOT_EQUAL); }
"<"                     { OPERATOR(TOKEN_COMPARE_OP, OPERATOR_LESS); }
"<="                    { OPERATOR(TOKEN_COMPARE_OP, OPERATOR_LESS_EQUAL); }
">"                     { OPERATOR(TOKEN_COMPARE_OP, OPERATOR_GREATER); }
">="                    { OPERATOR(TOKEN_COMPARE_OP, OPERATOR_GREATER_EQUAL); }
"+"                     { OPERATOR(TOKEN_ADD_OP, OPERATOR_ADD); }
"-"                     { OPERATOR(TOKEN_ADD_OP, OPERATOR_SUB); }
"^"                     { OPERATOR(TOKEN_ADD_OP, OPERATOR_XOR); }
"|"                     { OPERATOR(TOKEN_BAR, OPERATOR_OR); }
"*"                     { OPERATOR(TOKEN_STAR, OPERATOR_MUL); }
"&"                     { OPERATOR(TOKEN_AMPERSAND, OPERATOR_AND); }
"/"                     { OPERATOR(TOKEN_MUL_OP, OPERATOR_DIV); }
"%"                     { OPERATOR(TOKEN_MUL_OP, OPERATOR_REM); }
"&^"                    { OPERATOR(TOKEN_MUL_OP, OPERATOR_AND_NOT); }
"<<"                    { OPERATOR(TOKEN_MUL_OP, OPERATOR_SHIFT_LEFT); }
">>"                    { OPERATOR(TOKEN_MUL_OP, OPERATOR_SHIFT_RIGHT); }
"!"                     { OPERATOR(TOKEN_NOT, OPERATOR_NOT); }
"~"                     { OPERATOR(TOKEN_TILDE, OPERATOR_TILDE); }
"<-"                    { OPERATOR(TOKEN_ARROW, OPERATOR_RECEIVE); }
"++"                    { OPERATOR(TOKEN_INC_DEC, OPERATOR_ADD); }
"--"                    { OPERATOR(TOKEN_INC_DEC, OPERATOR_SUB); }
"+="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_ADD); }
"-="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_SUB); }
"^="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_XOR); }
"|="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_OR); }
"*="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_MUL); }
"&="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_AND); }
"/="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_DIV); }
"%="                    { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_REM); }
"&^="                   { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_AND_NOT); }
"<<="                   { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_SHIFT_LEFT); }
">>="                   { OPERATOR(TOKEN_ASSIGN_OP, OPERATOR_SHIFT_RIGHT); }

":="                    { return TOKEN_DEFINE; }
"="                     { return TOKEN_ASSIGN; }
","                     { return TOKEN_COMMA; }
";"                     { return TOKEN_SEMICOLON; }
":"                     { return TOKEN_COLON; }
"."                     { return TOKEN_DOT; }
"..."                   { return TOKEN_ELLIPSIS; }
"("                     { return TOKEN_OPEN_PAREN; }
"["                     { return TOKEN_OPEN_BRACKET; }
"{"                     { return TOKEN_OPEN_BRACE; }
")"                     { return TOKEN_CLOSE_PAREN; }
"]"                     { return TOKEN_CLOSE_BRACKET; }
"}"                     { return TOKEN_CLOSE_BRACE; }

[A-Za-z_][A-Za-z_0-9]*      { return ReadName(token, lexeme); }
{LETTER}({LETTER}|[0-9])*   { return ReadUnicodeName(token, lexeme); }

{INT}                       { return ReadNumber(token, lexeme, TOKEN_INT); }
{FLOAT}                     { return ReadNumber(token, lexeme, TOKEN_FLOAT); }
({DECIMALS}|{INT}|{FLOAT})i { return ReadNumber(token, lexeme, TOKEN_IMAGINARY); }
{LOOSE_NUMBER}              { return RejectNumber(token, lexeme); }

\"{IN_STRING}*\"        { return ReadString(token, lexeme); }
`[^`]*`                 { return ReadRawString(token, lexeme); }
'{IN_RUNE}*'            { return ReadRune(token, lexeme); }
\"{IN_STRING}*\\?       { return RejectUnterminated(token, "string not terminated on its line"); }
`[^`]*                  { return RejectUnterminated(token, "raw string not terminated"); }
'{IN_RUNE}*\\?          { return RejectUnterminated(token, "rune literal not terminated"); }

{CURLY_QUOTE}{NOT_QUOTE}*({CURLY_QUOTE}|\")? {
                            RejectCharacter(token->span.start, lexeme.bytes);
                            return TOKEN_BAD_LITERAL;
                        }
{TYPESET}|.             { RejectCharacter(token->span.start, lexeme.bytes); }

%%

void SeekScanner(Lexer *lexer, Pos pos) {
    const Source *source = lexer->source;
    size_t offset = pos - source->base;
    yypop_buffer_state(lexer->scanner);
    yy_scan_buffer((char *)source->text + offset, source->size - offset + 2, lexer->scanner);
}

void OpenLexer(Lexer *lexer, Source *source, Pos from) {
    *lexer = (Lexer){.source = source, .token.kind = TOKEN_SEMICOLON};
    if (yylex_init_extra(lexer, &lexer->scanner) != 0)
        Fail(EXIT_BAD_INPUT, "out of memory");
    SeekScanner(lexer, from == source->base ? StartOfText(source) : from);
}

void CloseLexer(Lexer *lexer) {
    yylex_destroy(lexer->scanner);
}

void ReadToken(Lexer *lexer) {
    Token *token = &lexer->token;
    if (token->kind == TOKEN_END)
        return;
    Span afterPrevious = {token->span.end, token->span.end};
    TokenKind kind = scanToken(lexer->scanner);
    if (kind == TOKEN_END) {
        token->span = EndOfText(lexer->source);
        if (MayEndStatement(token->kind)) {
            kind = TOKEN_SEMICOLON;
            SeekScanner(lexer, lexer->source->base + (Pos)lexer->source->size);
        }
    } else if (kind == TOKEN_SEMICOLON && *TextAt(lexer->source, token->span.start) != ';') {
        token->span = afterPrevious;
    }
    token->kind = kind;
}
