// Printing functions and data: the "lowered" dump. Static data comes just before the first
// declaration that mentions it, and functions come in source order.
#include "lower/printer.h"

#include <stdlib.h>

static void separateDeclarations(Printer *printer) {
    if (printer->lineCount > 0)
        EndLine(printer);
}

static void printData(Printer *printer, const Var *var) {
    StartLine(printer, var->pos);
    AddFormat(&printer->line, "var %s", NameOfVar(printer, var));
    if (!var->data || var->data->op != OP_COMPOSITE)
        AddFormat(&printer->line, " %s", FormatType(var->type));
    if (var->data) {
        Print(printer, " = ");
        PrintExpr(printer, var->data);
    }
    Print(printer, var->isReadOnly ? " // read-only" : "");
    EndLine(printer);
}

static void printMentionedStatics(Printer *printer) {
    FOR_EACH (var, printer->survey.statics)
        printData(printer, var);
    printer->survey.statics.count = 0;
}

static void printGlobals(Printer *printer, const Unit *unit) {
    FOR_EACH (var, unit->globals) {
        if (var->kind != VAR_GLOBAL || var->isExternal)
            continue;
        if (var->data)
            SurveyTree(printer, var->data);
        printMentionedStatics(printer);
        printData(printer, var);
    }
}

static void printVariables(Printer *printer, VarList variables) {
    Print(printer, "(");
    FOR_EACH (var, variables) {
        AddFormat(&printer->line, "%s%s %s", varAt > 0 ? ", " : "", NameOfVar(printer, var),
                  FormatType(var->type));
    }
    Print(printer, ")");
}

static bool usesResultVariable(Node *node, void *context) {
    (void)context;
    return node->op == OP_VAR && node->var->kind == VAR_RESULT;
}

static void printResults(Printer *printer, const Func *func) {
    if (func->results.count == 0)
        return;
    Print(printer, " ");
    const Var *first = func->results.items[0];
    if ((first->object && first->name) || AnyNode(func->body, usesResultVariable, NULL))
        printVariables(printer, func->results);
    else
        Print(printer, FormatType(ResultType(func->type)));
}

static void printNameAndParams(Printer *printer, const Func *func) {
    VarList params = func->params;
    if (IsDeclaredMethod(func)) {
        printVariables(printer, (VarList){params.items, 1, 1});
        AddFormat(&printer->line, " %s", func->object->name);
        params.items++;
        params.count--;
    } else {
        Print(printer, NameOfFunc(printer, func));
    }
    printVariables(printer, params);
}

static void printFunc(Printer *printer, Func *func) {
    printer->func = NULL;
    separateDeclarations(printer);
    printer->func = func;
    printer->labels = (Names){0};
    printer->names.reserved = (Table){0};
    printer->survey.counters = (Table){0};
    FOR_EACH (param, func->params)
        SurveyVariable(printer, param);
    SurveyTree(printer, func->body);
    if (printer->survey.statics.count > 0) {
        printMentionedStatics(printer);
        EndLine(printer);
    }

    StartLine(printer, func->span.start);
    Print(printer, "func ");
    printNameAndParams(printer, func);
    printResults(printer, func);
    Print(printer, " {");
    EndLine(printer);
    printer->depth++;
    PrintStmt(printer, func->body);
    printer->depth--;
    Print(printer, "}");
    EndLine(printer);
    ReleaseNames(printer, 0);
}

static int compareFuncs(const void *aSlot, const void *bSlot) {
    const Func *a = *(Func *const *)aSlot;
    const Func *b = *(Func *const *)bSlot;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return strcmp(a->symbol, b->symbol);
}

FuncList SourceFuncs(Unit *unit, const char *onlyName) {
    FuncList funcs = {0};
    FOR_EACH (func, unit->funcs) {
        Name name = SourceNameOf(unit, func);
        if (!name)
            continue;
        bool isIdle = func == unit->init && func->body->list.count == 0;
        if (onlyName ? strcmp(name, onlyName) == 0 : !isIdle)
            APPEND(funcs, func);
    }
    if (funcs.count > 1)
        qsort((void *)funcs.items, (size_t)funcs.count, sizeof(Func *), compareFuncs);
    return funcs;
}

static void printUnit(Printer *printer, Unit *unit, const char *onlyFunc) {
    SetHomePackage(unit->package);
    if (!onlyFunc)
        printGlobals(printer, unit);
    FuncList funcs = SourceFuncs(unit, onlyFunc);
    FOR_EACH (func, funcs)
        printFunc(printer, func);
}

Listing ListLowered(Unit *unit, const char *onlyFunc) {
    Printer printer = {.home = unit->package};
    printUnit(&printer, unit, onlyFunc);
    return printer.listing;
}

void DumpLowered(FILE *out, Unit *unit, const char *onlyFunc) {
    printUnit(&(Printer){.home = unit->package, .out = out}, unit, onlyFunc);
}

const char *FormatNode(const Node *node) {
    Printer printer = {.home = HomePackage()};
    SurveyTree(&printer, node);
    if (node->type || node->op == OP_CALL || node->op == OP_ELEMENT) {
        PrintExpr(&printer, node);
        EndLine(&printer);
    } else {
        PrintStmt(&printer, node);
    }
    Text text = {0};
    FOR_EACH (line, printer.listing)
        AddFormat(&text, "%s%s", lineAt > 0 ? "\n" : "", line.text);
    return TextString(&text);
}
