// Printing expressions, with no more parentheses than Go needs. What Go cannot say is written in
// its spirit: s.ptr, []T{ptr: p, len: n, cap: c}, type(T), and ({ statements; value }).
#include "lower/printer.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

enum { PRECEDENCE_SUM = 4, PRECEDENCE_UNARY = 6, PRECEDENCE_PRIMARY = 7 };

// The operations that read as a call of this name on their operands.
static const char *const builtinNames[OP_COUNT] = {
    [OP_MIN] = "min",         [OP_MAX] = "max",         [OP_LEN] = "len",     [OP_CAP] = "cap",
    [OP_COPY] = "copy",       [OP_DELETE] = "delete",   [OP_CLEAR] = "clear", [OP_PANIC] = "panic",
    [OP_RECOVER] = "recover", [OP_CONTEXT] = "context",
};

static int precedenceOf(const Node *node) {
    switch (node->op) {
    case OP_BINARY:
    case OP_COMPARE_STRINGS:
        return OperatorPrecedence(node->operator);
    case OP_CONCAT:
        return PRECEDENCE_SUM;
    case OP_UNARY:
    case OP_DEREF:
    case OP_ADDR:
    case OP_RECEIVE:
        return PRECEDENCE_UNARY;
    case OP_NEW:
        return node->x && node->x->op == OP_COMPOSITE ? PRECEDENCE_UNARY : PRECEDENCE_PRIMARY;
    default:
        return PRECEDENCE_PRIMARY;
    }
}

static void printOperand(Printer *printer, const Node *node, int leastPrecedence) {
    bool needsParens = precedenceOf(node) < leastPrecedence;
    Print(printer, needsParens ? "(" : "");
    PrintExpr(printer, node);
    Print(printer, needsParens ? ")" : "");
}

// printBase prints what is selected from, indexed or sliced. Go follows a pointer there unasked.
static void printBase(Printer *printer, const Node *node) {
    if (node->op == OP_ADDR)
        node = node->x;
    bool isImplicit = node->op == OP_DEREF &&
                      (KindOf(node->type) == TYPE_STRUCT || KindOf(node->type) == TYPE_ARRAY);
    printOperand(printer, isImplicit ? node->x : node, PRECEDENCE_PRIMARY);
}

void PrintExprs(Printer *printer, NodeList list) {
    FOR_EACH (item, list) {
        Print(printer, itemAt > 0 ? ", " : "");
        PrintExpr(printer, item);
    }
}

static void printArguments(Printer *printer, const char *opening, NodeList arguments) {
    Print(printer, opening);
    PrintExprs(printer, arguments);
    Print(printer, ")");
}

static void printNamedCall(Printer *printer, const char *name, NodeList arguments) {
    Print(printer, name);
    printArguments(printer, "(", arguments);
}

// ---- Values

// formatFloat returns the shortest spelling that reads back as the same number.
static const char *formatFloat(const Constant *constant, bool isSingle) {
    double value = ConstantDouble(constant);
    for (int digits = isSingle ? FLT_DIG : DBL_DIG;; digits++) {
        const char *text = Format("%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG ||
            (isSingle ? strtof(text, NULL) : strtod(text, NULL)) == value)
            return strpbrk(text, ".e") ? text : Format("%s.0", text);
    }
}

// constantsOf lists the package-level constants of a named type.
static const ObjectList *constantsOf(Type *type) {
    static Table byType;
    ObjectList *constants = GetEntry(&byType, type);
    if (constants)
        return constants;
    constants = NEW(ObjectList);
    SetEntry(&byType, type, constants);
    Package *package = type->named.object->package;
    FOR_EACH (object, package->objects)
        if (object->kind == OBJECT_CONST && LookupInPackage(package, object->name) == object &&
            object->type == type)
            APPEND(*constants, object);
    return constants;
}

// nameRuntimeCode names a code that lowering passes to the runtime, or returns NULL.
static const char *nameRuntimeCode(Constant *value, Type *type) {
    const Package *package = type->kind == TYPE_NAMED ? type->named.object->package : NULL;
    if (!package || strcmp(package->path, "runtime") != 0)
        return NULL;
    FOR_EACH (constant, *constantsOf(type))
        if (CompareConstants(constant->value, OPERATOR_EQUAL, value))
            return Format("runtime.%s", constant->name);
    return NULL;
}

static const char *formatConstant(Constant *value, Type *type) {
    const char *name = nameRuntimeCode(value, type);
    if (name)
        return name;
    if (KindOfConstant(value) == CONSTANT_STRING)
        return QuoteBytes(ConstantBytes(value));
    bool isSingle = KindOf(type) == TYPE_FLOAT32 || KindOf(type) == TYPE_COMPLEX64;
    if (IsComplex(type)) {
        return Format("complex(%s, %s)", formatFloat(RealPart(value), isSingle),
                      formatFloat(ImaginaryPart(value), isSingle));
    }
    return IsFloat(type) ? formatFloat(value, isSingle) : FormatConstant(value);
}

static const char *formatZero(Type *type) {
    if (HasNil(type))
        return "nil";
    if (IsBoolean(type))
        return "false";
    if (IsBasic(type))
        return IsString(type) ? "\"\"" : "0";
    return Format("%s{}", FormatType(type));
}

static void printComposite(Printer *printer, const Node *node) {
    Type *type = Underlying(node->type);
    AddFormat(&printer->line, "%s{", TextOfType(printer, node->type));
    int64_t next = 0;
    FOR_EACH (element, node->list) {
        Print(printer, elementAt > 0 ? ", " : "");
        if (element->y) {
            PrintExpr(printer, element->y);
            Print(printer, ": ");
        } else if (type->kind == TYPE_STRUCT) {
            AddFormat(&printer->line, "%s: ", type->fields.items[element->index]->name);
        } else if (element->index != next) {
            AddFormat(&printer->line, "%" PRId64 ": ", element->index);
        }
        next = element->index + 1;
        PrintExpr(printer, element->x);
    }
    Print(printer, "}");
}

// ---- Parts and headers

static const char *nameOfPart(Type *whole, int64_t part) {
    static const char *const sliceParts[] = {"ptr", "len", "cap"};
    if (IsComplex(whole))
        return part == PART_REAL ? "real" : "imag";
    if (!IsInterface(whole))
        return sliceParts[part];
    if (part == PART_DATA)
        return "data";
    return IsEmptyInterface(whole) ? "type" : "itab";
}

static void printSelector(Printer *printer, const Node *base, const char *member) {
    printBase(printer, base);
    Print(printer, ".");
    Print(printer, member);
}

static void printPart(Printer *printer, const Node *node) {
    Type *whole = node->x->type;
    const char *name = nameOfPart(whole, node->index);
    if (IsComplex(whole) || (!IsInterface(whole) && node->index != PART_POINTER))
        printNamedCall(printer, name, NODES(node->x));
    else
        printSelector(printer, node->x, name);
}

void PrintTarget(Printer *printer, const Node *place) {
    if (place && place->op == OP_PART)
        printSelector(printer, place->x, nameOfPart(place->x->type, place->index));
    else
        PrintExpr(printer, place);
}

static bool isNumber(const Node *node, int64_t wanted) {
    int64_t value = 0;
    return IsIntConstant(node, &value) && value == wanted;
}

// printArraySlice prints a header that covers an array from its start as a[:] or a[:n].
static bool printArraySlice(Printer *printer, const Node *header) {
    const Node *first = header->x->op == OP_ADDR ? header->x->x : NULL;
    if (!header->z || !first || first->op != OP_INDEX || !isNumber(first->y, 0))
        return false;
    Type *array = Underlying(first->x->type);
    if (array->kind != TYPE_ARRAY || !isNumber(header->z, array->array.length))
        return false;
    printBase(printer, first->x);
    Print(printer, "[:");
    if (!isNumber(header->y, array->array.length))
        PrintExpr(printer, header->y);
    Print(printer, "]");
    return true;
}

static void printHeader(Printer *printer, const Node *node) {
    if (IsComplex(node->type))
        return printArguments(printer, "complex(", NODES(node->x, node->y));
    if (printArraySlice(printer, node))
        return;
    Print(printer, TextOfType(printer, node->type));
    for (int i = 0; i < MAX_OPERANDS && node->operands[i]; i++) {
        AddFormat(&printer->line, "%s%s: ", i == 0 ? "{" : ", ", nameOfPart(node->type, i));
        PrintExpr(printer, node->operands[i]);
    }
    Print(printer, "}");
}

// ---- Operations

static void printPrefixed(Printer *printer, const char *prefix, const Node *operand) {
    Print(printer, prefix);
    bool wouldFuse = prefix[0] == '-' && (operand->op == OP_UNARY || operand->op == OP_CONST);
    printOperand(printer, operand, wouldFuse ? PRECEDENCE_PRIMARY + 1 : PRECEDENCE_UNARY);
}

static void printInfix(Printer *printer, Operator op, NodeList operands) {
    FOR_EACH (operand, operands) {
        if (operandAt > 0) {
            Print(printer, " ");
            Print(printer, OperatorText(op));
            Print(printer, " ");
        }
        printOperand(printer, operand, OperatorPrecedence(op) + (operandAt > 0));
    }
}

static void printConversion(Printer *printer, const Node *node) {
    const char *type = TextOfType(printer, node->type);
    bool needsParens = type[0] == '*' || type[0] == '<' || node->type->kind == TYPE_FUNC;
    printNamedCall(printer, needsParens ? Format("(%s)", type) : type, NODES(node->x));
}

// printBrackets prints x[y], x[y:z] or x[y:z:w].
static void printBrackets(Printer *printer, const Node *node) {
    printBase(printer, node->x);
    int last = node->op != OP_SLICE ? 1 : 2 + (node->w != NULL);
    for (int i = 1; i <= last; i++) {
        Print(printer, i == 1 ? "[" : ":");
        if (node->operands[i])
            PrintExpr(printer, node->operands[i]);
    }
    Print(printer, "]");
}

// withoutRuntimeConversions drops the conversions that only suit a pointer or map to a parameter
// of the runtime, which say nothing about the program.
static NodeList withoutRuntimeConversions(NodeList arguments) {
    NodeList plain = {0};
    FOR_EACH (argument, arguments) {
        bool isNoise = argument->op == OP_CONVERT && !IsNumeric(argument->type) &&
                       !IsNumeric(argument->x->type);
        APPEND(plain, isNoise ? argument->x : argument);
    }
    return plain;
}

static void printCall(Printer *printer, const Node *node) {
    bool callsRuntime = node->x->op == OP_FUNC && node->x->func->cName;
    NodeList arguments = callsRuntime ? withoutRuntimeConversions(node->list) : node->list;
    if (node->x->op == OP_FUNC && IsDeclaredMethod(node->x->func) && arguments.count > 0) {
        printSelector(printer, arguments.items[0], node->x->func->object->name);
        arguments.items++;
        arguments.count--;
    } else {
        printOperand(printer, node->x, PRECEDENCE_PRIMARY);
    }
    if (node->y)
        printArguments(printer, ".with(", NODES(node->y));
    printArguments(printer, "(", arguments);
}

static void printAppend(Printer *printer, const Node *node) {
    Print(printer, "append(");
    PrintExprs(printer, NODES(node->x, node->y));
    Print(printer, node->y ? "..." : "");
    printArguments(printer, node->list.count > 0 ? ", " : "", node->list);
}

static void printNew(Printer *printer, const Node *node) {
    if (!node->x)
        AddFormat(&printer->line, "new(%s)", TextOfType(printer, ElemOf(node->type)));
    else if (node->x->op == OP_COMPOSITE)
        printPrefixed(printer, "&", node->x);
    else
        printArguments(printer, "new(", NODES(node->x));
}

static void printSequence(Printer *printer, const Node *node) {
    Print(printer, "({");
    EndLine(printer);
    printer->depth++;
    PrintStmts(printer, node->list);
    StartLine(printer, node->x->pos);
    PrintExpr(printer, node->x);
    EndLine(printer);
    printer->depth--;
    StartLine(printer, node->pos);
    Print(printer, "})");
}

static const char *formatLeaf(Printer *printer, const Node *node) {
    switch (node->op) {
    case OP_CONST:
        return formatConstant(node->value, node->type);
    case OP_ZERO:
        return formatZero(node->type);
    case OP_VAR:
    case OP_DECLARE:
        return NameOfVar(printer, node->var);
    case OP_FUNC:
        return NameOfFunc(printer, node->func);
    case OP_CLOSURE:
        return Format("closure(%s)", NameOfFunc(printer, node->func));
    case OP_CODE:
        return Format("code(%s)", NameOfFunc(printer, node->func));
    case OP_TYPE:
        return Format("type(%s)", TextOfType(printer, node->subject));
    case OP_ITAB:
        return Format("itab(%s, %s)", TextOfType(printer, node->subject),
                      TextOfType(printer, node->interface));
    default:
        return "<statement>";
    }
}

void PrintExpr(Printer *printer, const Node *node) {
    if (!node)
        return Print(printer, "_");
    if (builtinNames[node->op])
        return printNamedCall(printer, builtinNames[node->op], NODES(node->x, node->y));
    switch (node->op) {
    case OP_FIELD:
        return printSelector(printer, node->x,
                             Underlying(node->x->type)->fields.items[node->index]->name);
    case OP_METHOD:
        return printSelector(printer, node->x,
                             TypeSetOf(node->x->type)->methods.items[node->index]->name);
    case OP_ASSERT:
        return printSelector(printer, node->x, Format("(%s)", TextOfType(printer, node->subject)));
    case OP_INDEX:
    case OP_MAP_INDEX:
    case OP_SLICE:
        return printBrackets(printer, node);
    case OP_DEREF:
        return printPrefixed(printer, "*", node->x);
    case OP_ADDR:
        return printPrefixed(printer, "&", node->x);
    case OP_RECEIVE:
        return printPrefixed(printer, "<-", node->x);
    case OP_UNARY:
        return printPrefixed(printer, OperatorText(node->operator), node->x);
    case OP_BINARY:
    case OP_COMPARE_STRINGS:
        return printInfix(printer, node->operator, NODES(node->x, node->y));
    case OP_CONCAT:
        return printInfix(printer, OPERATOR_ADD, node->list);
    case OP_CONVERT:
    case OP_CONVERT_STRING:
    case OP_SLICE_TO_ARRAY:
    case OP_TO_INTERFACE:
        return printConversion(printer, node);
    case OP_CALL:
        return printCall(printer, node);
    case OP_PART:
        return printPart(printer, node);
    case OP_HEADER:
        return printHeader(printer, node);
    case OP_COMPOSITE:
        return printComposite(printer, node);
    case OP_ELEMENT:
        return PrintExpr(printer, node->x);
    case OP_SEQUENCE:
        return printSequence(printer, node);
    case OP_NEW:
        return printNew(printer, node);
    case OP_MAKE:
        return printArguments(
            printer, Format(node->x ? "make(%s, " : "make(%s", TextOfType(printer, node->type)),
            NODES(node->x, node->y));
    case OP_APPEND:
        return printAppend(printer, node);
    case OP_UNSAFE_SLICE:
        return printArguments(printer, IsString(node->type) ? "unsafe.String(" : "unsafe.Slice(",
                              NODES(node->x, node->y));
    default:
        return Print(printer, formatLeaf(printer, node));
    }
}
