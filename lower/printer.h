// The state that the files of the IR's printer share.
#ifndef GOSUB_PRINTER_H
#define GOSUB_PRINTER_H

#include "lower/build.h"
#include "lower/print.h"

// The names given to variables and labels. No two that are in scope together are the same.
typedef struct {
    Table given;    // a Var or Node to its Name
    Table inScope;  // a set of names
    Table reserved; // the user's names, which a temporary does not take
    Table suffixes; // a stem to the last number put after it, as int *
    LIST(struct Binding) bindings;
} Names;

// What a walk over a function finds out before it is printed.
typedef struct {
    Table labeled;   // the loops and switches that a branch must name
    Table counters;  // the variables that the header of a loop can declare
    VarList statics; // static data that is mentioned and not yet printed
    Table seenStatics;
} Survey;

typedef struct {
    const Package *home; // its names go unqualified
    Func *func;
    FILE *out; // takes the lines in place of listing, if set
    Listing listing;
    int lineCount;
    Table typeTexts; // what FormatType gave for a Type
    Text line;
    Pos linePos;
    int depth;
    Names names, labels;
    Survey survey;
} Printer;

static inline void Print(Printer *printer, const char *text) {
    if (*text)
        AddBytes(&printer->line, text, strlen(text));
}

static inline bool IsDeclaredMethod(const Func *func) {
    return func->object && func->object->func.receiver && !func->isWrapper;
}

void StartLine(Printer *printer, Pos pos);
void EndLine(Printer *printer);

const char *TextOfType(Printer *printer, Type *type);
void PrintExpr(Printer *printer, const Node *node);
void PrintExprs(Printer *printer, NodeList list);
void PrintTarget(Printer *printer, const Node *place);
void PrintStmt(Printer *printer, const Node *node);
void PrintStmts(Printer *printer, NodeList list);

// SurveyTree and SurveyVariable note what is mentioned, before any of it is named.
void SurveyTree(Printer *printer, const Node *node);
void SurveyVariable(Printer *printer, Var *var);

const char *NameOfVar(Printer *printer, const Var *var);
const char *NameOfLabel(Printer *printer, const Node *target);
const char *NameOfFunc(const Printer *printer, const Func *func);
// ReleaseNames frees the names given since names.bindings had the length mark.
void ReleaseNames(Printer *printer, int mark);

#endif
