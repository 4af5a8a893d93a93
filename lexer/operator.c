// The spelling and precedence of operators.
#include "lexer/operator.h"

static const struct {
    const char *text;
    int precedence;
} operators[] = {
    [OPERATOR_NONE] = {"", 0},
    [OPERATOR_OR_OR] = {"||", 1},
    [OPERATOR_AND_AND] = {"&&", 2},
    [OPERATOR_EQUAL] = {"==", 3},
    [OPERATOR_NOT_EQUAL] = {"!=", 3},
    [OPERATOR_LESS] = {"<", 3},
    [OPERATOR_LESS_EQUAL] = {"<=", 3},
    [OPERATOR_GREATER] = {">", 3},
    [OPERATOR_GREATER_EQUAL] = {">=", 3},
    [OPERATOR_ADD] = {"+", 4},
    [OPERATOR_SUB] = {"-", 4},
    [OPERATOR_OR] = {"|", 4},
    [OPERATOR_XOR] = {"^", 4},
    [OPERATOR_MUL] = {"*", 5},
    [OPERATOR_DIV] = {"/", 5},
    [OPERATOR_REM] = {"%", 5},
    [OPERATOR_AND] = {"&", 5},
    [OPERATOR_AND_NOT] = {"&^", 5},
    [OPERATOR_SHIFT_LEFT] = {"<<", 5},
    [OPERATOR_SHIFT_RIGHT] = {">>", 5},
    [OPERATOR_NOT] = {"!", 0},
    [OPERATOR_RECEIVE] = {"<-", 0},
    [OPERATOR_TILDE] = {"~", 0},
};

const char *OperatorText(Operator op) {
    return operators[op].text;
}

int OperatorPrecedence(Operator op) {
    return operators[op].precedence;
}
