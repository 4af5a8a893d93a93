// Scans Go files for their constraints, package names and imports.
#include "driver/folder.h"

#include "driver/constraint.h"
#include "driver/index.h"
#include "driver/installation.h"
#include "driver/options.h"
#include "lexer/lexer.h"

#include <errno.h>

Source *ReadSourceOrFail(const char *path, const char *shownPath) {
    Source *source = ReadSource(path);
    if (!source && errno == EFBIG)
        Fail(EXIT_BAD_INPUT, "%s: a source file is limited to %d MiB", shownPath,
             MAX_SOURCE_SIZE >> 20);
    if (!source)
        Fail(EXIT_BAD_INPUT, "cannot read %s: %s", shownPath,
             errno == EINVAL ? "not a regular file" : strerror(errno));
    source->path = shownPath;
    return source;
}

// A path with a NUL in it keeps a stand-in, so that it stays invalid.
static Name importedPath(const Decl *decl) {
    const Expr *path = decl->import.path;
    if (memchr(path->literal.bytes, '\0', path->literal.length))
        return Intern("\\x00");
    return InternBytes(path->literal.bytes, path->literal.length);
}

static GoFile *scanSource(const char *path, Source *source, Constraint constraint) {
    GoFile *file = NEW(GoFile);
    *file = (GoFile){.path = path,
                     .shownPath = source->path,
                     .digest = DigestBytes(source->text, source->size),
                     .size = source->size,
                     .leastVersion = constraint.leastVersion,
                     .source = source};
    int errorsBefore = CountSyntaxErrors();
    File *header = ParseFile(source, PARSE_IMPORTS);
    if (!header || CountSyntaxErrors() > errorsBefore) {
        ParseFile(source, PARSE_ALL); // loading will stop, so find the other syntax errors now
        return file;
    }
    file->packageName = header->packageName->name.text;
    FOR_EACH (decl, header->imports)
        APPEND(file->imports, importedPath(decl));
    return file;
}

GoFile *ScanNamedFile(const char *path) {
    Source *source = ReadSourceOrFail(path, path);
    return scanSource(AbsolutePath(path), source, ReadConstraint(source, false));
}

GoFile *ScanGeneratedFile(const char *name, const char *text) {
    return scanSource(name, NewSource(name, text, strlen(text)), (Constraint){.holds = true});
}

static bool isAssembly(const char *name) {
    return HasSuffix(name, ".s");
}

static bool isCandidate(const char *name, ScanKind kind) {
    bool isTest = IsTestFileName(name);
    if (kind == SCAN_TESTS)
        return isTest;
    return !isTest && (IsGoFileName(name) || isAssembly(name));
}

static void scanFile(Folder *folder, const char *path, bool isPureGo) {
    Source *source = ReadSourceOrFail(path, ShortPath(path));
    Constraint constraint = ReadConstraint(source, isPureGo);
    if (!constraint.holds) {
        folder->hasExcludedFiles |= !isAssembly(path);
    } else if (isAssembly(path)) {
        folder->assemblyFile = path;
    } else {
        GoFile *file = scanSource(path, source, constraint);
        if (ContainsString(file->imports, "C"))
            folder->cgoFile = path;
        else if (file->packageName != Intern("documentation"))
            APPEND(folder->files, file);
    }
}

// Some libraries take purego to mean "without package unsafe" and drop features for it, so outside
// the standard library it is set only where there is assembly to avoid. Inside, hash/maphash alone
// takes it so, and would import all of crypto/rand.
static bool wantsPureGo(const char *path, StringList names) {
    FOR_EACH (name, names)
        if (isAssembly(name) && SuitsFileName(name))
            return true;
    const char *standard = FindGoroot() ? PathWithin(path, JoinPath(FindGoroot(), "src")) : NULL;
    return standard && !SameText(standard, "hash/maphash");
}

Folder ScanFolder(const char *path, ScanKind kind) {
    StringList names = ListFolder(path);
    StringList suited = {0};
    bool hasUnsuited = false;
    FOR_EACH (name, names) {
        if (!isCandidate(name, kind))
            continue;
        if (SuitsFileName(name))
            APPEND(suited, JoinPath(path, name));
        else
            hasUnsuited |= !isAssembly(name);
    }
    Folder folder = {0};
    bool isPureGo = wantsPureGo(path, names);
    Digest key;
    bool isIndexable = suited.count > 0 && FindIndexKey(suited, isPureGo, &key);
    if (!isIndexable || !ReadIndex(key, &folder)) {
        FOR_EACH (file, suited)
            if (!IsFolder(file))
                scanFile(&folder, file, isPureGo);
        if (isIndexable && CountErrors() == 0)
            WriteIndex(key, &folder);
    }
    folder.hasExcludedFiles |= hasUnsuited;
    return folder;
}

Source *SourceOf(GoFile *file) {
    if (!file->source) {
        file->source = ReadSourceOrFail(file->path, file->shownPath);
        if (!SameDigest(DigestBytes(file->source->text, file->source->size), file->digest))
            Fail(EXIT_BAD_INPUT, "%s changed during the build; build again", file->shownPath);
    }
    return file->source;
}

void ReportImport(GoFile *file, Name path, const char *problem) {
    File *header = ParseFile(SourceOf(file), PARSE_IMPORTS);
    FOR_EACH (decl, header->imports)
        if (importedPath(decl) == path)
            ReportError(decl->import.path->span, "%s", problem);
}
