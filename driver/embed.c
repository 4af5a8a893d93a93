// Finds the files that //go:embed directives match. This happens while loading, because the files
// are part of a package's cache key, and the compiler is later handed those very bytes.
#include "driver/target.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    const char *root; // the package's folder
    const char *pattern;
    Span span;
    bool takesHidden; // all:
    StringList names; // of the files matched so far, relative to root
} Search;

static void reportPattern(const Search *search, const char *problem) {
    ReportError(search->span, "pattern %s: %s", search->pattern, problem);
}

static mode_t modeOf(const Search *search, const char *name) {
    struct stat status = {0};
    lstat(JoinPath(search->root, name), &status);
    return status.st_mode;
}

// isOutOfBounds tells whether a module's archive would lack this file or folder.
static bool isOutOfBounds(const Search *search, const char *name) {
    return HasWord(".bzr .git .hg .svn", BaseName(name)) ||
           IsFile(JoinPath(JoinPath(search->root, name), "go.mod"));
}

static void addTree(Search *search, const char *folder) {
    StringList children = ListFolder(JoinPath(search->root, folder));
    FOR_EACH (child, children) {
        const char *name = JoinPath(folder, child);
        if ((strchr("._", child[0]) && !search->takesHidden) || isOutOfBounds(search, name))
            continue;
        mode_t mode = modeOf(search, name);
        if (S_ISDIR(mode))
            addTree(search, name);
        else if (S_ISREG(mode))
            APPEND(search->names, name);
    }
}

static void addMatch(Search *search, const char *name) {
    int before = search->names.count;
    mode_t mode = modeOf(search, name);
    if (S_ISREG(mode))
        APPEND(search->names, name);
    else if (S_ISDIR(mode))
        addTree(search, name);
    if (search->names.count == before)
        reportPattern(search, Format(S_ISDIR(mode) ? "cannot embed %s: it has no files to embed"
                                                   : "cannot embed %s: not a regular file",
                                     name));
}

// matchBelow matches a pattern against what is in a folder, one element at a time.
static void matchBelow(Search *search, const char *folder, const char *pattern) {
    const char *slash = strchrnul(pattern, '/');
    const char *element = CopyBytes(pattern, (size_t)(slash - pattern));
    StringList children = ListFolder(JoinPath(search->root, folder));
    FOR_EACH (child, children) {
        const char *name = JoinPath(folder, child);
        if (fnmatch(element, child, 0) != 0)
            continue;
        if (isOutOfBounds(search, name))
            reportPattern(search, Format("cannot embed %s: it is not part of this module", name));
        else if (!*slash)
            addMatch(search, name);
        else if (S_ISDIR(modeOf(search, name)))
            matchBelow(search, name, slash + 1);
    }
}

static void matchPattern(Search *search, const char *pattern) {
    search->pattern = pattern;
    search->takesHidden = HasPrefix(pattern, "all:");
    const char *glob = pattern + (search->takesHidden ? strlen("all:") : 0);
    if (glob[0] == '/' || IsRelativeToDot(glob) || !SameText(glob, CleanPath(glob))) {
        reportPattern(search, "invalid pattern syntax");
        return;
    }
    int before = search->names.count + CountErrors();
    matchBelow(search, "", glob);
    if (search->names.count + CountErrors() == before)
        reportPattern(search, "no matching files found");
}

// takePattern returns the next word or quoted string of a directive, or NULL if it is unclosed.
static const char *takePattern(const char **cursor) {
    const char *at = *cursor;
    const char *ends = *at == '"' || *at == '`' ? CopyBytes(at++, 1) : " \t";
    Text pattern = {0};
    for (; *at && !strchr(ends, *at); at++) {
        at += *ends == '"' && at[0] == '\\' && at[1];
        AddBytes(&pattern, at, 1);
    }
    *cursor = *at ? at + 1 : at;
    return *at || *ends == ' ' ? TextString(&pattern) : NULL;
}

static void matchDirective(Search *search, const Directive *directive) {
    search->span = directive->span;
    const char *at = directive->arguments;
    if (!*at)
        ReportError(directive->span, "usage: //go:embed pattern...");
    while (*(at += strspn(at, " \t"))) {
        const char *pattern = takePattern(&at);
        if (pattern)
            matchPattern(search, pattern);
        else
            ReportError(directive->span, "invalid quoted string in //go:embed");
    }
}

// Package embed searches by folder, then by name within it.
static int compareEmbedded(const void *left, const void *right) {
    const char *one = CleanPath(((const EmbeddedFile *)left)->name);
    const char *other = CleanPath(((const EmbeddedFile *)right)->name);
    int order = strcmp(ParentFolder(one), ParentFolder(other));
    return order != 0 ? order : strcmp(BaseName(one), BaseName(other));
}

static Bytes readMatch(const Search *search, const char *name) {
    Bytes mapped = MapFile(JoinPath(search->root, name));
    if (!mapped.bytes)
        ReportError(search->span, "cannot embed %s: %s", name, strerror(errno));
    return (Bytes){CopyBytes(mapped.bytes, mapped.length), mapped.length};
}

static EmbeddedFiles readMatches(Search *search) {
    for (int i = search->names.count - 1; i >= 0; i--)
        for (const char *folder = ParentFolder(search->names.items[i]); !SameText(folder, ".");
             folder = ParentFolder(folder))
            APPEND(search->names, Format("%s/", folder));
    SortStrings(&search->names);
    EmbeddedFiles matches = {0};
    FOR_EACH (name, search->names) {
        Bytes contents = HasSuffix(name, "/") ? (Bytes){"", 0} : readMatch(search, name);
        APPEND(matches.files, ((EmbeddedFile){name, contents}));
    }
    if (matches.files.count > 0)
        qsort(matches.files.items, (size_t)matches.files.count, sizeof(EmbeddedFile),
              compareEmbedded);
    return matches;
}

static void findInDecl(Target *target, const Decl *decl) {
    Search search = {.root = target->place.folder};
    FOR_EACH (directive, decl->directives)
        if (directive->name == Intern("go:embed"))
            matchDirective(&search, directive);
    if (search.names.count > 0)
        APPEND(target->embeddings, ((Embedding){decl->span.start, readMatches(&search)}));
}

void FindEmbeddedFiles(Target *target) {
    FOR_EACH (file, target->contents.files) {
        if (!ContainsString(file->imports, "embed"))
            continue;
        const File *tree = ParseFile(SourceOf(file), PARSE_DECLARATIONS);
        FOR_EACH (decl, tree->decls)
            if (decl->kind == DECL_VAR)
                findInDecl(target, decl);
    }
}

// A string or []byte holds one file, and no folders.
static EmbeddedFiles takeOnlyFile(const Object *variable, EmbeddedFiles matches) {
    EmbeddedFiles only = {0};
    FOR_EACH (file, matches.files)
        if (!HasSuffix(file.name, "/"))
            APPEND(only.files, file);
    if (only.files.count > 1)
        ReportError(variable->span, "invalid go:embed: multiple files for type %s",
                    FormatType(variable->type));
    return only;
}

EmbeddedFiles ReadEmbedded(Object *variable) {
    FOR_EACH (embedding, variable->package->target->embeddings)
        if (embedding.declaration == variable->decl->span.start)
            return KindOf(variable->type) == TYPE_STRUCT
                       ? embedding.matches
                       : takeOnlyFile(variable, embedding.matches);
    return (EmbeddedFiles){0};
}
