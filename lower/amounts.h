// What the variables and expressions at one point of a function amount to: an integer's value, or
// the length of a slice or string. Only private variables are followed.
#ifndef GOSUB_AMOUNTS_H
#define GOSUB_AMOUNTS_H

#include "lower/facts.h"

typedef struct Binding Binding;

typedef struct {
    Amount amount;
    int era; // it holds only while this is the current one
} Belief;

typedef struct {
    Binding *binding;
    Belief previous;
} Change;

typedef struct {
    Facts facts;
    Table bindings;
    LIST(Change) changes;
    int era; // from 1
} Knowledge;

// A Moment is a state of knowledge to come back to.
typedef struct {
    int factCount, changeCount;
} Moment;

Moment Now(const Knowledge *known);
// Rewind drops what was learnt since the moment.
void Rewind(Knowledge *known, Moment moment);
// RewindPastBranch does too, and also forgets the variables that were given a value since.
void RewindPastBranch(Knowledge *known, Moment moment);

bool IsFollowed(const Var *var);
void BindVariable(Knowledge *known, Var *var, Amount amount);
void ForgetVariable(Knowledge *known, Var *var);
void ForgetEverything(Knowledge *known);

// AmountOf takes an integer, slice, string, array or pointer to an array.
Amount AmountOf(Knowledge *known, const Node *node);
Amount AnyAmountOf(Type *type);
bool FitsType(Knowledge *known, Amount amount, Type *type);

void AssumeCondition(Knowledge *known, const Node *condition, bool truth);

#endif
