// Printing statements in the forms a person would choose: x := y, x += y, i++, else if.
// A bare block is no scope in the IR, so its statements are printed in line.
#include "lower/printer.h"

void StartLine(Printer *printer, Pos pos) {
    printer->linePos = pos;
    for (int i = 0; i < printer->depth; i++)
        Print(printer, "    ");
}

void EndLine(Printer *printer) {
    Text *line = &printer->line;
    if (printer->out) {
        Print(printer, "\n");
        fwrite(line->bytes, 1, line->length, printer->out);
    } else {
        const char *text = CopyBytes(line->bytes, line->length);
        APPEND(printer->listing, ((ListingLine){text, printer->linePos, printer->func}));
    }
    printer->lineCount++;
    printer->line.length = 0;
    printer->linePos = 0;
}

// ---- Simple statements

static void printSimple(Printer *printer, const Node *node);

// showsType says whether := would give a variable the type of the value as it is printed.
static bool showsType(const Node *value) {
    if (value->op == OP_ZERO)
        return value->type->kind == TYPE_INT || (!IsBasic(value->type) && !HasNil(value->type));
    TypeKind kind = value->type->kind;
    if (value->op == OP_CONST)
        return kind == TYPE_BOOL || kind == TYPE_INT || kind == TYPE_FLOAT64 || kind == TYPE_STRING;
    return value->op != OP_CONTEXT;
}

static void printDeclare(Printer *printer, const Node *node) {
    const char *name = NameOfVar(printer, node->var);
    if (node->x && showsType(node->x)) {
        Print(printer, name);
        Print(printer, " := ");
        return PrintExpr(printer, node->x);
    }
    AddFormat(&printer->line, "var %s %s", name, TextOfType(printer, node->var->type));
    if (node->x && node->x->op != OP_ZERO) {
        Print(printer, " = ");
        PrintExpr(printer, node->x);
    }
}

static void printUpdate(Printer *printer, const Node *target, Operator op, const Node *operand) {
    PrintTarget(printer, target);
    int64_t amount = 0;
    if ((op == OPERATOR_ADD || op == OPERATOR_SUB) && IsIntConstant(operand, &amount) &&
        amount == 1)
        return Print(printer, op == OPERATOR_ADD ? "++" : "--");
    AddFormat(&printer->line, " %s= ", OperatorText(op));
    PrintExpr(printer, operand);
}

static void printAssign(Printer *printer, const Node *node) {
    const Node *value = node->y;
    if (value->op == OP_BINARY && value->operator >= OPERATOR_ADD &&
        SameExpression(node->x, value->x))
        return printUpdate(printer, node->x, value->operator, value->y);
    PrintTarget(printer, node->x);
    Print(printer, " = ");
    PrintExpr(printer, value);
}

static void printTuple(Printer *printer, NodeList targets, NodeList values) {
    bool declares = false;
    FOR_EACH (target, targets) {
        Print(printer, targetAt > 0 ? ", " : "");
        PrintTarget(printer, target);
        declares |= target && target->op == OP_DECLARE;
    }
    Print(printer, declares ? " := " : " = ");
    PrintExprs(printer, values);
}

static void printParallel(Printer *printer, const Node *node) {
    NodeList targets = {0};
    NodeList values = {0};
    FOR_EACH (part, node->list) {
        bool isAssign = part->op == OP_ASSIGN;
        Node *declared = part->op == OP_DECLARE ? part : NULL;
        APPEND(targets, isAssign ? part->x : declared);
        APPEND(values, isAssign ? part->y : part->x);
    }
    printTuple(printer, targets, values);
}

static void printBranch(Printer *printer, const char *keyword, const Node *target) {
    Print(printer, keyword);
    if (target->op == OP_LABEL || GetEntry(&printer->survey.labeled, target))
        AddFormat(&printer->line, " %s", NameOfLabel(printer, target));
}

static void printEval(Printer *printer, const Node *value) {
    bool standsAlone = value->op == OP_CALL || value->op == OP_COPY || value->op == OP_RECEIVE ||
                       value->op == OP_RECOVER;
    Print(printer, standsAlone ? "" : "_ = ");
    PrintExpr(printer, value);
}

static bool isSimple(const Node *node) {
    return node->op != OP_BLOCK && node->op != OP_IF && node->op != OP_FOR &&
           node->op != OP_RANGE && node->op != OP_SWITCH && node->op != OP_CASE &&
           node->op != OP_LABEL;
}

// printBraces prints statements in a scope of their own, and leaves the line of "}" open.
static void printBraces(Printer *printer, NodeList statements) {
    int mark = printer->names.bindings.count;
    Print(printer, "{");
    EndLine(printer);
    printer->depth++;
    PrintStmts(printer, statements);
    printer->depth--;
    ReleaseNames(printer, mark);
    StartLine(printer, 0);
    Print(printer, "}");
}

// printEmbedded prints statements where Go has room for one simple statement.
static void printEmbedded(Printer *printer, NodeList statements) {
    if (statements.count == 1 && isSimple(statements.items[0]))
        printSimple(printer, statements.items[0]);
    else if (statements.count > 0)
        printBraces(printer, statements);
}

static void printSimple(Printer *printer, const Node *node) {
    switch (node->op) {
    case OP_DECLARE:
        return printDeclare(printer, node);
    case OP_ASSIGN:
        return printAssign(printer, node);
    case OP_UPDATE:
        return printUpdate(printer, node->x, node->operator, node->y);
    case OP_ASSIGN_MANY:
        return printTuple(printer, node->list, NODES(node->x));
    case OP_PARALLEL:
        return printParallel(printer, node);
    case OP_EVAL:
        return printEval(printer, node->x);
    case OP_BREAK:
        return printBranch(printer, "break", node->target);
    case OP_CONTINUE:
        return printBranch(printer, "continue", node->target);
    case OP_GOTO:
        return printBranch(printer, "goto", node->target);
    case OP_RETURN:
        Print(printer, node->list.count > 0 ? "return " : "return");
        return PrintExprs(printer, node->list);
    case OP_SEND:
        PrintExpr(printer, node->x);
        Print(printer, " <- ");
        return PrintExpr(printer, node->y);
    case OP_DEFER:
    case OP_GO:
        Print(printer, node->op == OP_GO ? "go " : "defer ");
        return printEmbedded(printer, NODES(node->x));
    default:
        return PrintExpr(printer, node);
    }
}

// ---- Compound statements. Each starts on an open line and leaves its last line open.

static const Node *soleStatement(const Node *node) {
    while (node->op == OP_BLOCK && node->list.count == 1)
        node = node->list.items[0];
    return node;
}

static void printIf(Printer *printer, const Node *node) {
    Print(printer, "if ");
    PrintExpr(printer, node->condition);
    Print(printer, " ");
    printBraces(printer, NODES(node->then));
    const Node *rest = node->otherwise ? soleStatement(node->otherwise) : NULL;
    if (!rest || (rest->op == OP_BLOCK && rest->list.count == 0))
        return;
    Print(printer, " else ");
    printer->linePos = rest->pos;
    if (rest->op == OP_IF)
        printIf(printer, rest);
    else
        printBraces(printer, NODES(node->otherwise));
}

static void printFor(Printer *printer, const Node *node, const Node *init) {
    bool hasClauses = node->post && node->post->list.count > 0;
    Print(printer, "for ");
    if (init)
        printSimple(printer, init);
    Print(printer, hasClauses ? "; " : "");
    if (node->loopCondition)
        PrintExpr(printer, node->loopCondition);
    if (hasClauses) {
        Print(printer, "; ");
        printEmbedded(printer, node->post->list);
    }
    Print(printer, hasClauses || node->loopCondition ? " " : "");
    printBraces(printer, NODES(node->body));
}

static void printRange(Printer *printer, const Node *node) {
    Print(printer, "for ");
    if (node->y || node->z) {
        PrintExpr(printer, node->y);
        if (node->z) {
            Print(printer, ", ");
            PrintExpr(printer, node->z);
        }
        Print(printer, " := ");
    }
    Print(printer, "range ");
    PrintExpr(printer, node->x);
    Print(printer, " ");
    printBraces(printer, NODES(node->body));
}

static void printCase(Printer *printer, const Node *node) {
    int mark = printer->names.bindings.count;
    StartLine(printer, node->pos);
    Print(printer, node->list.count > 0 ? "case " : "default");
    PrintExprs(printer, node->list);
    Print(printer, ":");
    EndLine(printer);
    printer->depth++;
    PrintStmt(printer, node->body);
    printer->depth--;
    ReleaseNames(printer, mark);
}

static void printSwitch(Printer *printer, const Node *node) {
    Print(printer, "switch ");
    PrintExpr(printer, node->x);
    Print(printer, " {");
    EndLine(printer);
    PrintStmts(printer, node->list);
    StartLine(printer, 0);
    Print(printer, "}");
}

static void printLabel(Printer *printer, const Node *node) {
    int depth = printer->depth;
    printer->depth -= depth > 0;
    StartLine(printer, node->pos);
    AddFormat(&printer->line, "%s:", NameOfLabel(printer, node));
    EndLine(printer);
    printer->depth = depth;
}

// printWithInit takes the declaration that belongs in a loop's header, or NULL.
static void printWithInit(Printer *printer, const Node *node, const Node *init) {
    int mark = printer->names.bindings.count;
    if (GetEntry(&printer->survey.labeled, node))
        printLabel(printer, node);
    StartLine(printer, node->pos);
    if (node->op == OP_IF)
        printIf(printer, node);
    else if (node->op == OP_FOR)
        printFor(printer, node, init);
    else if (node->op == OP_RANGE)
        printRange(printer, node);
    else if (node->op == OP_SWITCH)
        printSwitch(printer, node);
    else
        printSimple(printer, node);
    EndLine(printer);
    if (init || node->op == OP_RANGE)
        ReleaseNames(printer, mark);
}

void PrintStmt(Printer *printer, const Node *node) {
    if (node->op == OP_BLOCK)
        PrintStmts(printer, node->list);
    else if (node->op == OP_CASE)
        printCase(printer, node);
    else if (node->op == OP_LABEL)
        printLabel(printer, node);
    else
        printWithInit(printer, node, NULL);
}

void PrintStmts(Printer *printer, NodeList list) {
    for (int i = 0; i < list.count; i++) {
        const Node *node = list.items[i];
        bool isCounter = node->op == OP_DECLARE && GetEntry(&printer->survey.counters, node->var);
        if (isCounter && showsType(node->x) && i + 1 < list.count)
            printWithInit(printer, list.items[++i], node);
        else
            PrintStmt(printer, node);
    }
}
