// Reads go.mod and go.work files, and orders the versions in them. Directives that do not affect
// a build, such as retract and tool, are passed over.
#include "driver/module.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    ModFile *file;
    int line;
} Reader;

static _Noreturn void failAt(const Reader *reader, const char *message) {
    Fail(EXIT_BAD_INPUT, "%s:%d: %s", ShortPath(reader->file->path), reader->line, message);
}

static size_t measureWord(const char *at) {
    if (*at == '(' || *at == ')')
        return 1;
    size_t length = 0;
    while (!strchr(" \t\r\n()", at[length]) && !HasPrefix(at + length, "//"))
        length++;
    return length;
}

static StringList splitLine(const Reader *reader, const char *at) {
    StringList words = {0};
    while (*(at += strspn(at, " \t\r")) && *at != '\n' && !HasPrefix(at, "//")) {
        bool isQuoted = *at == '"' || *at == '`';
        size_t length = isQuoted ? strcspn(at + 1, *at == '"' ? "\"\n" : "`\n") : measureWord(at);
        if (isQuoted && at[length + 1] != *at)
            failAt(reader, "unclosed string");
        APPEND(words, InternBytes(at + isQuoted, length));
        at += length + (isQuoted ? 2 : 0);
    }
    return words;
}

int ParseGoVersion(const char *text) {
    if (!HasPrefix(text, "1.") || !isdigit((unsigned char)text[2]))
        return -1;
    return (int)MIN(strtol(text + 2, NULL, 10), INT_MAX);
}

static Name soleArgument(const Reader *reader, StringList words, const char *usage) {
    if (words.count != 1)
        failAt(reader, Format("usage: %s", usage));
    return words.items[0];
}

static ModuleVersion parseModuleVersion(const Reader *reader, StringList words) {
    if (words.count != 2 || words.items[1][0] != 'v')
        failAt(reader, "expected a module path and a version, such as example.com/m v1.2.3");
    return (ModuleVersion){words.items[0], words.items[1]};
}

static Replacement parseReplacement(const Reader *reader, StringList words) {
    int arrow = words.count > 1 && SameText(words.items[1], "=>") ? 1 : 2;
    int after = words.count - arrow - 1;
    if (after < 1 || after > 2 || !SameText(words.items[arrow], "=>"))
        failAt(reader, "usage: replace module [version] => module version, or => ./folder");
    Replacement replacement = {{words.items[0], arrow == 2 ? words.items[1] : NULL},
                               {words.items[arrow + 1], after == 2 ? LAST(words) : NULL}};
    Name *path = &replacement.with.path;
    if (after == 1 && !IsRelativeToDot(*path) && **path != '/')
        failAt(reader, "a replacement without a version must be a folder starting with ./ or /");
    if (after == 1)
        *path = Intern(ResolvePath(reader->file->folder, *path));
    return replacement;
}

static void applyDirective(const Reader *reader, const char *verb, StringList words) {
    ModFile *file = reader->file;
    if (SameText(verb, "module"))
        file->modulePath = soleArgument(reader, words, "module example.com/m");
    else if (SameText(verb, "go"))
        file->goVersion = ParseGoVersion(soleArgument(reader, words, "go 1.26"));
    else if (SameText(verb, "require"))
        APPEND(file->requirements, parseModuleVersion(reader, words));
    else if (SameText(verb, "exclude"))
        APPEND(file->exclusions, parseModuleVersion(reader, words));
    else if (SameText(verb, "replace"))
        APPEND(file->replacements, parseReplacement(reader, words));
    else if (SameText(verb, "use"))
        APPEND(file->usedFolders,
               ResolvePath(file->folder, soleArgument(reader, words, "use ./m")));
    else if (SameText(verb, "ignore"))
        APPEND(file->ignoredFolders, soleArgument(reader, words, "ignore ./folder"));
    else if (!HasWord("toolchain godebug retract tool", verb))
        failAt(reader, Format("unknown directive %s", verb));
    if (file->goVersion < 0)
        failAt(reader, "invalid go version: it must be like 1.26 or 1.26.3");
}

static void parseModFile(ModFile *file, const char *text) {
    Reader reader = {.file = file};
    const char *blockVerb = NULL;
    for (const char *at = text; at; at = strchr(at, '\n'), at = at ? at + 1 : NULL) {
        reader.line++;
        StringList words = splitLine(&reader, at);
        if (words.count == 0 || (words.count == 3 && SameText(words.items[1], "(")))
            continue;
        if (blockVerb && SameText(words.items[0], ")"))
            blockVerb = NULL;
        else if (blockVerb)
            applyDirective(&reader, blockVerb, words);
        else if (words.count == 2 && SameText(words.items[1], "("))
            blockVerb = words.items[0];
        else
            applyDirective(&reader, words.items[0],
                           (StringList){.items = words.items + 1, .count = words.count - 1});
    }
    if (blockVerb)
        failAt(&reader, Format("unclosed %s block", blockVerb));
}

const ModFile *ReadModFile(const char *path) {
    static Table filesByPath;
    ModFile *file = GetEntry(&filesByPath, Intern(path));
    if (file)
        return file;
    const char *text = ReadText(path);
    if (!text && (errno == ENOENT || errno == ENOTDIR))
        return NULL;
    if (!text)
        Fail(EXIT_BAD_INPUT, "cannot read %s: %s", ShortPath(path), strerror(errno));
    file = NEW(ModFile);
    *file = (ModFile){.path = path, .folder = ParentFolder(path), .goVersion = UNSTATED_GO_VERSION};
    parseModFile(file, text);
    SetEntry(&filesByPath, Intern(path), file);
    return file;
}

const ModFile *FindModFile(const char *folder) {
    const char *root = FindAbove(folder, "go.mod");
    return root ? ReadModFile(JoinPath(root, "go.mod")) : NULL;
}

static bool isNumber(const char *text) {
    return text[strspn(text, "0123456789")] == '\0';
}

// compareDotted orders identifiers one by one: numbers by value, and before words.
static int compareDotted(const char *left, const char *right) {
    StringList lefts = SplitText(left, ".");
    StringList rights = SplitText(right, ".");
    for (int i = 0; i < MIN(lefts.count, rights.count); i++) {
        const char *one = lefts.items[i];
        const char *other = rights.items[i];
        if (isNumber(one) != isNumber(other))
            return isNumber(one) ? -1 : 1;
        int order = isNumber(one) ? strverscmp(one, other) : strcmp(one, other);
        if (order != 0)
            return order;
    }
    return lefts.count - rights.count;
}

int CompareVersions(const char *left, const char *right) {
    const char *releases[2];
    const char *prereleases[2];
    for (int side = 0; side < 2; side++) {
        const char *version = (side == 0 ? left : right) + strlen("v");
        size_t length = strcspn(version, "-+");
        const char *rest = version + length;
        releases[side] = CopyBytes(version, length);
        prereleases[side] = *rest == '-' ? CopyBytes(rest + 1, strcspn(rest + 1, "+")) : NULL;
    }
    int order = compareDotted(releases[0], releases[1]);
    if (order != 0)
        return order;
    if (!prereleases[0] || !prereleases[1])
        return !prereleases[0] - !prereleases[1];
    return compareDotted(prereleases[0], prereleases[1]);
}
