// Lists of strings.
#include "driver/files.h"

#include <stdlib.h>

StringList SplitText(const char *text, const char *separators) {
    StringList pieces = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        APPEND(pieces, CopyBytes(text, length));
        text += length;
    }
    return pieces;
}

const char *JoinStrings(StringList strings, const char *separator) {
    Text text = {0};
    FOR_EACH (string, strings) {
        AddString(&text, stringAt > 0 ? separator : "");
        AddString(&text, string);
    }
    return TextString(&text);
}

static int compareStrings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void SortStrings(StringList *strings) {
    if (strings->count == 0)
        return;
    qsort((void *)strings->items, (size_t)strings->count, sizeof *strings->items, compareStrings);
    int kept = 1;
    for (int i = 1; i < strings->count; i++)
        if (!SameText(strings->items[i], strings->items[kept - 1]))
            strings->items[kept++] = strings->items[i];
    strings->count = kept;
}

bool ContainsString(StringList strings, const char *string) {
    FOR_EACH (candidate, strings)
        if (SameText(candidate, string))
            return true;
    return false;
}

bool HasWord(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

const char *QuoteForShell(const char *text) {
    Text quoted = {0};
    for (const char *at = text; *at; at++)
        AddString(&quoted, *at == '\'' ? "'\\''" : CopyBytes(at, 1));
    return Format("'%s'", TextString(&quoted));
}
