// Go's operators, as the syntax tree, constants and the lowered IR name them.
#ifndef GOSUB_OPERATOR_H
#define GOSUB_OPERATOR_H

#include <stdbool.h>

// As unary operators: ADD is +x, SUB is -x, XOR is ^x, MUL is *x and AND is &x.
typedef enum {
    OPERATOR_NONE,
    OPERATOR_OR_OR,
    OPERATOR_AND_AND,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_ADD,
    OPERATOR_SUB,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_MUL,
    OPERATOR_DIV,
    OPERATOR_REM,
    OPERATOR_AND,
    OPERATOR_AND_NOT,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_NOT,
    OPERATOR_RECEIVE,
    OPERATOR_TILDE,
} Operator;

const char *OperatorText(Operator op);
int OperatorPrecedence(Operator op); // as a binary operator: 1 for ||, up to 5 for *

static inline bool IsComparison(Operator op) {
    return op >= OPERATOR_EQUAL && op <= OPERATOR_GREATER_EQUAL;
}

static inline bool IsShift(Operator op) {
    return op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT;
}

#endif
