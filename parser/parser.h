// From source text to a syntax tree, and back to text.
#ifndef GOSUB_PARSER_H
#define GOSUB_PARSER_H

#include "parser/ast.h"

typedef enum {
    PARSE_IMPORTS,      // stops after the import declarations
    PARSE_DECLARATIONS, // skips the bodies of top-level functions
    PARSE_ALL,
} ParseMode;

enum {
    MAX_BRACKET_DEPTH = 20000,
    MAX_CHAIN_LENGTH = 250000, // operators, selectors and calls that apply to one another
};

// ParseFile reports syntax errors and goes on. It returns NULL if the file is not UTF-8 text or
// has no package clause. A tree may be checked while CountSyntaxErrors is zero, whatever other
// errors the parser has reported.
File *ParseFile(Source *source, ParseMode mode);

// ParseBody returns a function's body, parsing it first if it was skipped; NULL if it has none.
Stmt *ParseBody(Decl *func);

const Directive *FindDirective(const Decl *decl, const char *name); // or NULL
Expr *StripParens(Expr *expr);

// FormatExpr spells an expression for a message, with literal and function bodies elided.
const char *FormatExpr(const Expr *expr);

void DumpTokens(FILE *out, Source *source);

// DumpDecl prints the tree, one node a line. formatType names each expression's type.
void DumpDecl(FILE *out, const Decl *decl, const char *(*formatType)(Type *));

#endif
