// Notes that guess what an undefined name was meant to be.
#include <strings.h>

#include "types/check.h"

// Each guess reads every visible name, so only the first errors get one.
enum { MAX_ERRORS_WITH_GUESSES = 50, MIN_GUESSED_LENGTH = 3 };

// isNearSpelling allows a change of case, or one letter added, dropped, changed or swapped.
static bool isNearSpelling(const char *a, const char *b) {
    if (strcasecmp(a, b) == 0)
        return true;
    if (strlen(a) < MIN_GUESSED_LENGTH || strlen(b) < MIN_GUESSED_LENGTH)
        return false;
    while (*a == *b) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) == 1;
    bool isSwapped = a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return isSwapped || strcmp(a + 1, b) == 0 || strcmp(a, b + 1) == 0 || strcmp(a + 1, b + 1) == 0;
}

static bool suggestNear(ObjectList candidates, Name name) {
    if (CountErrors() > MAX_ERRORS_WITH_GUESSES)
        return false;
    FOR_EACH (candidate, candidates) {
        if (candidate->span.start && candidate->name != name &&
            isNearSpelling(candidate->name, name)) {
            ReportNote(candidate->span, "did you mean %s?", candidate->name);
            return true;
        }
    }
    return false;
}

void SuggestAmong(ObjectList candidates, Name name) {
    suggestNear(candidates, name);
}

void SuggestVisible(const Scope *scope, Name name) {
    while (scope && !suggestNear(scope->objects, name))
        scope = scope->parent;
}

const char *CommonImportPath(Name name) {
    static const char *const paths[] = {
        "bufio",
        "bytes",
        "cmp",
        "container/heap",
        "container/list",
        "context",
        "encoding/binary",
        "encoding/hex",
        "encoding/json",
        "errors",
        "flag",
        "fmt",
        "io",
        "iter",
        "log",
        "maps",
        "math",
        "math/big",
        "math/bits",
        "math/rand",
        "net",
        "net/http",
        "os",
        "os/exec",
        "path/filepath",
        "reflect",
        "regexp",
        "runtime",
        "slices",
        "sort",
        "strconv",
        "strings",
        "sync",
        "sync/atomic",
        "testing",
        "time",
        "unicode",
        "unicode/utf8",
        "unsafe",
    };
    for (int i = 0; i < COUNT(paths); i++) {
        const char *slash = strrchr(paths[i], '/');
        if (strcmp(slash ? slash + 1 : paths[i], name) == 0)
            return paths[i];
    }
    return NULL;
}
