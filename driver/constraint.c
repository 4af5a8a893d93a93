// Build constraints for the one platform: linux/amd64 without cgo, preferring pure Go.
#include "driver/constraint.h"

#include "driver/options.h"
#include "types/types.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

static const char builtInTags[] =
    "linux amd64 amd64.v1 unix gc gosub math_big_pure_go noasm "
    "goexperiment.regabiwrappers goexperiment.regabiargs goexperiment.dwarf5 "
    "goexperiment.greenteagc goexperiment.randomizedheapbase64";

static const char systems[] = "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl "
                              "netbsd openbsd plan9 solaris wasip1 windows zos";

static const char architectures[] =
    "386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 "
    "mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm";

enum { DEEPEST_NESTING = 1000 };

static Constraint evaluateTag(const char *tag, bool isPureGo) {
    if (isPureGo && SameText(tag, "purego"))
        return (Constraint){.holds = true};
    if (HasPrefix(tag, "go1.") && isdigit((unsigned char)tag[strlen("go1.")])) {
        char *end;
        long version = MIN(strtol(tag + strlen("go1."), &end, 10), INT_MAX);
        if (!*end)
            return (Constraint){version <= LATEST_GO_VERSION, (int)version};
    }
    return (Constraint){.holds = HasWord(builtInTags, tag) || ContainsString(options.tags, tag)};
}

bool SuitsFileName(const char *name) {
    if (name[0] == '_' || name[0] == '.')
        return false;
    const char *stem = CopyBytes(name, strcspn(name, "."));
    StringList parts = SplitText(strchrnul(stem, '_'), "_");
    if (parts.count > 0 && SameText(LAST(parts), "test"))
        parts.count--;
    if (parts.count > 0 && HasWord(architectures, LAST(parts))) {
        if (!evaluateTag(LAST(parts), false).holds)
            return false;
        parts.count--;
    }
    return parts.count == 0 || !HasWord(systems, LAST(parts)) ||
           evaluateTag(LAST(parts), false).holds;
}

// ---- //go:build expressions. Negation is pushed down to the tags, where "not go1.N" implies no
// version; a conjunction then implies the higher of two versions, and a disjunction the lower.

typedef struct {
    const char *at;
    int depth;
    bool isPureGo, isMalformed;
} Parser;

static bool accept(Parser *parser, const char *token) {
    parser->at += strspn(parser->at, " \t\r");
    if (!HasPrefix(parser->at, token))
        return false;
    parser->at += strlen(token);
    return true;
}

static Constraint combine(Constraint left, Constraint right, bool needsBoth) {
    if (needsBoth)
        return (Constraint){left.holds && right.holds, MAX(left.leastVersion, right.leastVersion)};
    return (Constraint){left.holds || right.holds, MIN(left.leastVersion, right.leastVersion)};
}

static bool isTagByte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || (byte & 0x80);
}

static Constraint parseOr(Parser *parser, bool isNegated);

static Constraint parseOperand(Parser *parser, bool isNegated) {
    isNegated ^= accept(parser, "!");
    if (parser->depth < DEEPEST_NESTING && accept(parser, "(")) {
        parser->depth++;
        Constraint inner = parseOr(parser, isNegated);
        parser->depth--;
        parser->isMalformed |= !accept(parser, ")");
        return inner;
    }
    const char *start = parser->at;
    while (isTagByte(*parser->at))
        parser->at++;
    parser->isMalformed |= parser->at == start;
    Constraint tag = evaluateTag(CopyBytes(start, (size_t)(parser->at - start)), parser->isPureGo);
    return isNegated ? (Constraint){.holds = !tag.holds} : tag;
}

static Constraint parseAnd(Parser *parser, bool isNegated) {
    Constraint result = parseOperand(parser, isNegated);
    while (accept(parser, "&&"))
        result = combine(result, parseOperand(parser, isNegated), !isNegated);
    return result;
}

static Constraint parseOr(Parser *parser, bool isNegated) {
    Constraint result = parseAnd(parser, isNegated);
    while (accept(parser, "||"))
        result = combine(result, parseAnd(parser, isNegated), isNegated);
    return result;
}

static Constraint evaluateExpression(const char *expression, Span span, bool isPureGo) {
    Parser parser = {.at = expression, .isPureGo = isPureGo};
    Constraint result = parseOr(&parser, false);
    if (parser.isMalformed || *parser.at) {
        ReportError(span, "malformed //go:build line");
        return (Constraint){.holds = true};
    }
    return result;
}

// holdsLegacyLine evaluates what follows "// +build": spaces mean or, and commas and.
static bool holdsLegacyLine(const char *line, bool isPureGo) {
    StringList alternatives = SplitText(line, " \t\r");
    FOR_EACH (alternative, alternatives) {
        StringList terms = SplitText(alternative, ",");
        bool holds = true;
        FOR_EACH (term, terms)
            holds &= evaluateTag(term + (term[0] == '!'), isPureGo).holds != (term[0] == '!');
        if (holds)
            return true;
    }
    return false;
}

// afterKeyword returns the rest of a line that starts with keyword, or NULL.
static const char *afterKeyword(const char *line, const char *keyword) {
    if (!HasPrefix(line, keyword))
        return NULL;
    const char *rest = line + strlen(keyword);
    return !*rest || isspace((unsigned char)*rest) ? CopyBytes(rest, strcspn(rest, "\n")) : NULL;
}

Constraint ReadConstraint(Source *source, bool isPureGo) {
    bool legacyHolds = true; // of the +build lines that a blank line has followed
    bool pendingHolds = true;
    const char *at = source->text + (HasPrefix(source->text, "\xEF\xBB\xBF") ? 3 : 0);
    for (;;) {
        at += strspn(at, " \t\r");
        const char *end = strchrnul(at, '\n');
        const char *rest = afterKeyword(at, "//go:build");
        if (rest) {
            Pos start = source->base + (Pos)(at - source->text);
            return evaluateExpression(rest, (Span){start, start + (Pos)(end - at)}, isPureGo);
        }
        if (*at == '\n') {
            legacyHolds = pendingHolds;
        } else if (HasPrefix(at, "//")) {
            rest = afterKeyword(at + 2 + strspn(at + 2, " \t"), "+build");
            pendingHolds &= !rest || holdsLegacyLine(rest, isPureGo);
        } else if (HasPrefix(at, "/*") && strstr(at + 2, "*/")) {
            end = strstr(at + 2, "*/") + 1;
        } else {
            return (Constraint){.holds = legacyHolds};
        }
        at = *end ? end + 1 : end;
    }
}
