// From source text to a syntax tree, and back to text.
#ifndef GOSUB_PARSER_H
#define GOSUB_PARSER_H

#include "parser/ast.h"

typedef enum {
    PARSE_IMPORTS,      // stops after the import declarations
    PARSE_DECLARATIONS, // skips the bodies of top-level functions
    PARSE_ALL,
} ParseMode;

// ParseFile reports syntax errors and goes on. It returns NULL only without a package clause.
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
