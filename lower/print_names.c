// Choosing names for the printer. The user's variables keep theirs; a second x in scope is x2.
#include "lower/printer.h"

struct Binding {
    Name name;
    int *suffix;
    int previousSuffix;
};

// ---- The survey

typedef struct {
    const Node *breakTarget, *continueTarget;
} Enclosing;

void SurveyVariable(Printer *printer, Var *var) {
    Survey *survey = &printer->survey;
    if (var->object && var->name)
        SetEntry(&printer->names.reserved, var->name, var);
    if (var->kind != VAR_STATIC || GetEntry(&survey->seenStatics, var))
        return;
    SetEntry(&survey->seenStatics, var, var);
    if (var->data)
        SurveyTree(printer, var->data);
    APPEND(survey->statics, var);
}

static void surveyNode(Printer *printer, const Node *node, Enclosing enclosing);

// counterOf returns the variable that is declared just before a loop and stepped by it, or NULL.
static Var *counterOf(const Node *previous, const Node *loop) {
    if (!previous || previous->op != OP_DECLARE || !previous->x || loop->op != OP_FOR ||
        !loop->post || loop->post->list.count != 1)
        return NULL;
    const Node *step = loop->post->list.items[0];
    bool stepsIt = (step->op == OP_ASSIGN || step->op == OP_UPDATE) && step->x->op == OP_VAR &&
                   step->x->var == previous->var;
    return stepsIt && !previous->var->isAddressed && !previous->var->isCaptured ? previous->var
                                                                                : NULL;
}

static void surveyList(Printer *printer, NodeList list, Enclosing enclosing) {
    const Node *previous = NULL;
    FOR_EACH (item, list) {
        if (!item)
            continue;
        surveyNode(printer, item, enclosing);
        Var *counter = counterOf(previous, item);
        if (counter) // a later mention takes this back
            SetEntry(&printer->survey.counters, counter, item);
        previous = item;
    }
}

static void prefetchNode(const Node *node) {
    if (!node)
        return;
    __builtin_prefetch(node);
    __builtin_prefetch(&node->list.count);
}

static void surveyNode(Printer *printer, const Node *node, Enclosing enclosing) {
    // Each pass left its nodes in another part of the arena, and this walk meets them cold.
    for (int i = 0; i < MAX_OPERANDS; i++)
        prefetchNode(node->operands[i]);
    FOR_EACH (item, node->list)
        prefetchNode(item);
    Survey *survey = &printer->survey;
    if (node->op == OP_VAR || node->op == OP_DECLARE) {
        SurveyVariable(printer, node->var);
        if (GetEntry(&survey->counters, node->var))
            SetEntry(&survey->counters, node->var, NULL);
    }
    if ((node->op == OP_BREAK && node->target != enclosing.breakTarget) ||
        (node->op == OP_CONTINUE && node->target != enclosing.continueTarget))
        SetEntry(&survey->labeled, node->target, node->target);
    if (node->op == OP_FOR || node->op == OP_RANGE)
        enclosing = (Enclosing){node, node};
    else if (node->op == OP_SWITCH)
        enclosing.breakTarget = node;
    surveyList(printer, node->list, enclosing);
    for (int i = 0; i < MAX_OPERANDS; i++)
        if (node->operands[i])
            surveyNode(printer, node->operands[i], enclosing);
}

void SurveyTree(Printer *printer, const Node *node) {
    surveyNode(printer, node, (Enclosing){0});
}

// ---- Variables and labels

static bool isFree(const Names *names, Name name, bool isUsers) {
    return !GetEntry(&names->inScope, name) && (isUsers || !GetEntry(&names->reserved, name));
}

static Name bindName(Names *names, void *owner, const char *hint, bool isUsers, bool isLasting) {
    Name stem = Intern(hint);
    int *suffix = GetEntry(&names->suffixes, stem);
    if (!suffix) {
        suffix = NEW(int);
        *suffix = 1;
        SetEntry(&names->suffixes, stem, suffix);
    }
    struct Binding binding = {stem, suffix, *suffix};
    bool endsInDigit = strchr("0123456789", stem[strlen(stem) - 1]) != NULL;
    while (!isFree(names, binding.name, isUsers && binding.name == stem))
        binding.name = Intern(Format("%s%s%d", stem, endsInDigit ? "_" : "", ++*suffix));
    SetEntry(&names->inScope, binding.name, owner);
    SetEntry(&names->given, owner, (void *)binding.name);
    if (!isLasting)
        APPEND(names->bindings, binding);
    return binding.name;
}

void ReleaseNames(Printer *printer, int mark) {
    Names *names = &printer->names;
    while (names->bindings.count > mark) {
        struct Binding binding = names->bindings.items[--names->bindings.count];
        SetEntry(&names->inScope, binding.name, NULL);
        *binding.suffix = binding.previousSuffix;
    }
}

const char *NameOfVar(Printer *printer, const Var *var) {
    if (var->kind == VAR_GLOBAL && var->object) {
        const Package *package = var->object->package;
        return package == printer->home ? var->name : Format("%s.%s", package->name, var->name);
    }
    Name name = GetEntry(&printer->names.given, var);
    if (name)
        return name;
    bool isNamed = var->name && *var->name && !IsBlank(var->name);
    static const char *const fallbacks[] = {[VAR_LOCAL] = "tmp",
                                            [VAR_PARAM] = "arg",
                                            [VAR_RESULT] = "result",
                                            [VAR_GLOBAL] = "global",
                                            [VAR_STATIC] = "vstat"};
    return bindName(&printer->names, (void *)var, isNamed ? var->name : fallbacks[var->kind],
                    isNamed && var->object, var->kind >= VAR_GLOBAL);
}

const char *NameOfLabel(Printer *printer, const Node *target) {
    Name name = GetEntry(&printer->labels.given, target);
    const char *fallback = target->op == OP_FOR || target->op == OP_RANGE ? "loop" : "label";
    return name ? name
                : bindName(&printer->labels, (void *)target,
                           target->label ? target->label : fallback, true, true);
}

// ---- Types and functions

const char *TextOfType(Printer *printer, Type *type) {
    const char *text = GetEntry(&printer->typeTexts, type);
    if (!text) {
        text = FormatType(type);
        SetEntry(&printer->typeTexts, type, (void *)text);
    }
    return text;
}

static const char *stripHome(const char *name, const Package *home) {
    size_t length = home ? strlen(home->path) : 0;
    return home && HasPrefix(name, home->path) && name[length] == '.' ? name + length + 1 : name;
}

const char *NameOfFunc(const Printer *printer, const Func *func) {
    // Only the symbol spells out an instance's type arguments.
    bool hasTraceName = func->traceName && !strstr(func->traceName, "[...]");
    const char *name = stripHome(hasTraceName ? func->traceName : func->symbol, printer->home);
    const char *lastSlash = memrchr(name, '/', strcspn(name, "(["));
    return lastSlash ? lastSlash + 1 : name;
}

Name SourceNameOf(const Unit *unit, const Func *func) {
    const Func *outermost = func;
    while (outermost->parent)
        outermost = outermost->parent;
    bool isDeclared = outermost->object && outermost->object->package == unit->package;
    if (!func->body || outermost->isWrapper || (!isDeclared && outermost != unit->init))
        return NULL;
    Text name = {0};
    for (const char *at = stripHome(func->traceName, unit->package); *at; at++) {
        if (HasPrefix(at, "[...]"))
            at += strlen("[...]") - 1;
        else if (!strchr("(*)", *at))
            AddBytes(&name, at, 1);
    }
    return Intern(TextString(&name));
}

StringList SourceFuncNames(Unit *unit) {
    StringList names = {0};
    Table seen = {0};
    FOR_EACH (func, unit->funcs) {
        Name name = SourceNameOf(unit, func);
        if (name && !GetEntry(&seen, name)) {
            SetEntry(&seen, name, func);
            APPEND(names, name);
        }
    }
    return names;
}
