// gosub explain: the decisions that the passes recorded, in source order. It derives none itself.
#include "driver/explain.h"

#include "driver/commands.h"

#include <stdlib.h>
#include <unistr.h>

static const char *const kindNames[] = {
    [DECISION_LITERAL] = "literal", [DECISION_ESCAPE] = "escape",
    [DECISION_MAKE] = "make",       [DECISION_BOUNDS] = "bounds",
    [DECISION_APPEND] = "append",   [DECISION_CONVERSION] = "conversion",
    [DECISION_MAP] = "map",
};

// ---- Choosing

// wantedKinds returns a bit for each kind that --kind names.
static unsigned wantedKinds(void) {
    if (!options.onlyKinds)
        return ~0U;
    StringList names = {.items = (const char **)kindNames, .count = COUNT(kindNames)};
    StringList words = SplitText(options.onlyKinds, ", ");
    unsigned kinds = 0;
    FOR_EACH (word, words) {
        RequireChoice("kind", word, names);
        FOR_EACH (name, names)
            kinds |= (unsigned)SameText(name, word) << nameAt;
    }
    return kinds;
}

// isWanted takes a function's literals as parts of it.
static bool isWanted(const Unit *unit, const Func *func) {
    for (; func; func = func->parent) {
        Name name = SourceNameOf(unit, func);
        if (name && (!options.onlyFunc || SameText(name, options.onlyFunc)))
            return true;
    }
    return false;
}

static int compareDecisions(const void *aSlot, const void *bSlot) {
    const Decision *a = aSlot;
    const Decision *b = bSlot;
    if (a->pos != b->pos)
        return a->pos < b->pos ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    int order = strcmp(a->choice, b->choice);
    return order ? order : strcmp(a->reason, b->reason);
}

// chooseDecisions drops repeats, which the instances of a generic function make.
static DecisionList chooseDecisions(const Unit *unit, unsigned kinds) {
    DecisionList wanted = {0};
    const Func *latest = NULL;
    bool isLatestWanted = false;
    FOR_EACH (decision, unit->decisions) {
        if (decision.func != latest) {
            latest = decision.func;
            isLatestWanted = isWanted(unit, latest);
        }
        if (isLatestWanted && decision.pos && kinds & 1U << decision.kind)
            APPEND(wanted, decision);
    }
    if (wanted.count > 1)
        qsort(wanted.items, (size_t)wanted.count, sizeof(Decision), compareDecisions);
    DecisionList distinct = {0};
    FOR_EACH (decision, wanted)
        if (distinct.count == 0 || compareDecisions(&LAST(distinct), &decision) != 0)
            APPEND(distinct, decision);
    return distinct;
}

// ---- Printing

json_t *NewJsonText(const char *text) {
    static const char replacement[] = "\xEF\xBF\xBD";
    Text valid = {0};
    const char *end = text + strlen(text);
    for (const char *bad; (bad = (const char *)u8_check((const uint8_t *)text, end - text));
         text = bad + 1) {
        AddBytes(&valid, text, (size_t)(bad - text));
        AddString(&valid, replacement);
    }
    return json_string_nocheck(valid.length ? Format("%s%s", TextString(&valid), text) : text);
}

json_t *DescribeDecision(const Unit *unit, Decision decision) {
    Location at = Locate(decision.pos);
    return json_pack("{so si si so ss so so}", "file", NewJsonText(at.file), "line", at.line,
                     "column", at.column, "func", NewJsonText(SourceNameOf(unit, decision.func)),
                     "kind", kindNames[decision.kind], "choice", NewJsonText(decision.choice),
                     "reason", NewJsonText(decision.reason));
}

static int addJson(const char *bytes, size_t length, void *text) {
    AddBytes(text, bytes, length);
    return 0;
}

// printJson writes an array, with an element a line.
static void printJson(const Unit *unit, DecisionList decisions) {
    Text text = {0};
    FOR_EACH (decision, decisions) {
        json_t *object = DescribeDecision(unit, decision);
        AddString(&text, decisionAt > 0 ? ",\n  " : "\n  ");
        json_dump_callback(object, addJson, &text, 0);
        json_decref(object);
    }
    printf("[%s%s]\n", TextString(&text), decisions.count > 0 ? "\n" : "");
}

static void printText(DecisionList decisions) {
    FOR_EACH (decision, decisions)
        printf("%s: %s: %s [%s]\n", FormatPos(decision.pos), decision.choice, decision.reason,
               kindNames[decision.kind]);
}

static void checkFlags(void) {
    if (options.json && options.output)
        Fail(EXIT_BAD_CALL, "choose one of --json and --html");
    if (options.trace && !options.output)
        Fail(EXIT_BAD_CALL, "--trace needs --html OUT; for text, use gosub run --trace");
    if (options.programArguments.count > 0 && !options.trace)
        Fail(EXIT_BAD_CALL, "-args needs --trace, which runs the program");
}

int ExplainCommand(void) {
    checkFlags();
    unsigned kinds = wantedKinds();
    Target *target = LoadOneTarget(options.words);
    const char *page =
        options.output ? ChooseOutput(target, Format("%s.html", ProgramName(target))) : NULL;
    TracedRun run = options.trace ? RunTraced(target) : (TracedRun){0};
    options.trace = false; // what is explained is the code of an ordinary build
    options.describeVariables = false;

    LowerOptions *lowering = NewLowerOptions();
    lowering->recordDecisions = true;
    Unit *unit = LowerForShow(target, lowering);
    DecisionList decisions = chooseDecisions(unit, kinds);
    if (page)
        SaveOutput(page, RenderPage(target, unit, decisions, run), false);
    else if (options.json)
        printJson(unit, decisions);
    else
        printText(decisions);
    return 0;
}
