// What a caller knows of a function beyond its signature, and the text that carries it between
// packages. The text has a line for each function, sorted by symbol so that an importer can search
// it without reading it all:
//
//     SYMBOL <tab> FLAGS LEAK...
//
// FLAGS is `r` if it recovers and `i` if it is inlinable, or `-` for each, and then the digit of
// resultArgumentLevel. A LEAK, one for each parameter, is the bytes of a Leak in hexadecimal.
#include <stdlib.h>

#include "lower/escape.h"

enum {
    MAX_INLINE_COST = 160,
    CALL_COST = 8, // of an operation that becomes a call, beyond its operands
    FLAG_COUNT = 3,
};

struct Summaries {
    const char *text;
    size_t length;
};

// The functions of the runtime whose pointer arguments are not simply kept or not.
static const struct {
    const char *cName;
    uint8_t heapLevel;
} runtimeLeaks[] = {
    {"EnterDeferFrame", LEVEL_COUNT},
    {"Checkpoint", LEVEL_COUNT},
    {"PopDefer", LEVEL_COUNT},
    {"LeaveDeferFrame", LEVEL_COUNT},
    {"CanRecover", LEVEL_COUNT},
    {"ForwardRecover", LEVEL_COUNT},
    {"Select", 2}, // the values that its cases point at
};

Leaks *NewLeaks(int count) {
    Leaks *leaks = Allocate(sizeof(Leaks) + sizeof(Leak) * (size_t)count);
    leaks->resultArgumentLevel = LEVEL_COUNT;
    leaks->count = count;
    for (int i = 0; i < count; i++)
        leaks->params[i].heapLevel = LEVEL_COUNT;
    return leaks;
}

Leak LeakOf(Unit *unit, Func *func, int param) {
    LoadSummary(unit, func);
    if (func->leaks && param < func->leaks->count)
        return func->leaks->params[param];
    for (int i = 0; func->cName && i < COUNT(runtimeLeaks); i++)
        if (strcmp(func->cName, runtimeLeaks[i].cName) == 0)
            return (Leak){.heapLevel = runtimeLeaks[i].heapLevel};
    return (Leak){.heapLevel = func->isNoEscape ? LEVEL_COUNT : 0};
}

int ResultArgumentLevel(Unit *unit, Func *func) {
    LoadSummary(unit, func);
    return func->leaks ? func->leaks->resultArgumentLevel : 0;
}

static int costOf(const Node *node) {
    switch (node->op) {
    case OP_CONST:
    case OP_ZERO:
    case OP_VAR:
    case OP_FUNC:
    case OP_FIELD:
    case OP_PART:
    case OP_CONVERT:
    case OP_BLOCK:
    case OP_SEQUENCE:
    case OP_EVAL:
        return 0;
    case OP_CALL:
        return node->x->op == OP_FUNC && node->x->func->cName ? 2 : CALL_COST;
    case OP_FOR:
    case OP_RANGE:
    case OP_APPEND:
    case OP_MAP_INDEX:
    case OP_CONCAT:
    case OP_MAKE:
        return CALL_COST;
    default:
        return 1;
    }
}

static bool preventsInlining(Node *node, void *context) {
    int *cost = context;
    *cost += costOf(node);
    if (node->op == OP_FUNC && node->func->cName &&
        (strcmp(node->func->cName, "Checkpoint") == 0 || strstr(node->func->cName, "Vfork")))
        return true;
    if (node->op == OP_CLOSURE && AnyNode(node->func->body, preventsInlining, cost))
        return true;
    return *cost > MAX_INLINE_COST;
}

bool IsWorthInlining(Func *func) {
    int cost = 0;
    return func->object && !func->isNoInline && !func->recovers &&
           !AnyNode(func->body, preventsInlining, &cost);
}

static int compareSymbols(const void *a, const void *b) {
    return strcmp((*(Func *const *)a)->symbol, (*(Func *const *)b)->symbol);
}

const char *FormatSummaries(Unit *unit) {
    FuncList funcs = {0};
    FOR_EACH (func, unit->funcs)
        if (func->linkage == LINK_EXPORTED && func->object && func->leaks)
            APPEND(funcs, func);
    if (funcs.count)
        qsort((void *)funcs.items, (size_t)funcs.count, sizeof(Func *), compareSymbols);

    Text text = {0};
    FOR_EACH (func, funcs) {
        AddFormat(&text, "%s\t%c%c%d", func->symbol, func->recovers ? 'r' : '-',
                  func->isInlinable ? 'i' : '-', func->leaks->resultArgumentLevel);
        const uint8_t *bytes = (const uint8_t *)func->leaks->params;
        for (size_t i = 0; i < sizeof(Leak) * (size_t)func->leaks->count; i++)
            AddFormat(&text, "%02x", bytes[i]);
        AddString(&text, "\n");
    }
    return TextString(&text);
}

static const struct Summaries *summariesOf(Unit *unit, Package *package) {
    if (!package->summaries) {
        const char *text =
            unit->options->readSummaries ? unit->options->readSummaries(package) : NULL;
        package->summaries = NEW(struct Summaries);
        *package->summaries = (struct Summaries){text, text ? strlen(text) : 0};
    }
    return package->summaries;
}

// findSummary returns what follows the symbol on its line, or NULL.
static const char *findSummary(const struct Summaries *summaries, Name symbol) {
    const char *key = Format("%s\t", symbol);
    size_t keyLength = strlen(key);
    size_t low = 0;
    size_t high = summaries->length;
    while (low < high) {
        size_t line = low + (high - low) / 2;
        while (line > low && summaries->text[line - 1] != '\n')
            line--;
        int order = strncmp(summaries->text + line, key, keyLength);
        if (order == 0)
            return summaries->text + line + keyLength;
        if (order > 0)
            high = line;
        else
            low = line + strcspn(summaries->text + line, "\n") + 1;
    }
    return NULL;
}

static Leaks *parseLeaks(const char *digits) {
    Leaks *leaks = NewLeaks((int)(strcspn(digits, "\n") / (2 * sizeof(Leak))));
    uint8_t *bytes = (uint8_t *)leaks->params;
    for (size_t i = 0; i < sizeof(Leak) * (size_t)leaks->count; i++)
        bytes[i] = (uint8_t)strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    return leaks;
}

void LoadSummary(Unit *unit, Func *func) {
    if (func->leaks || func->cName || func->linkage != LINK_EXTERNAL || !func->object)
        return;
    Package *package = func->object->package;
    const char *summary =
        package == unit->package ? NULL : findSummary(summariesOf(unit, package), func->symbol);
    // A function that is defined under another name may do anything.
    func->recovers = !summary || summary[0] == 'r';
    func->isInlinable = summary && summary[1] == 'i';
    func->leaks = summary ? parseLeaks(summary + FLAG_COUNT) : NewLeaks(0);
    func->leaks->resultArgumentLevel = summary ? summary[2] - '0' : 0;
}
