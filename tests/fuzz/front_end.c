// The libFuzzer target: each input is a package of one file, for the scanner, parser and checker.
//
// The compiler's arena never shrinks, so a process takes a limited number of inputs and leaves.
// `make fuzz` runs libFuzzer in its fork mode, which then starts another.
#include "types/types.h"

#include <stdlib.h>
#include <unistd.h>

enum { INPUTS_PER_PROCESS = 5000 };

// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// These stand in for base/crash.c, as libFuzzer saves an input only when the process crashes.

void NoteActivity(const char *pass, Pos pos) {
    (void)pass;
    (void)pos;
}

// A refusal is a right answer. It ends the process, and libFuzzer starts another.
void RefuseInput(Pos pos, const char *format, ...) {
    (void)pos;
    (void)format;
    _exit(EXIT_SUCCESS);
}

void ReportBug(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "internal compiler error: %s\n", FormatArguments(format, arguments));
    va_end(arguments);
    abort();
}

// printErrors runs the code that lays out diagnostics, into sink.
static void printErrors(FILE *sink) {
    FILE *original = stderr;
    stderr = sink;
    FlushErrors();
    stderr = original;
}

static void parseAsImport(Source *source, FILE *sink) {
    File *file = ParseFile(source, PARSE_DECLARATIONS);
    if (!file)
        return;
    FOR_EACH (decl, file->decls) {
        if (decl->kind == DECL_FUNC)
            ParseBody(decl);
        DumpDecl(sink, decl, NULL);
    }
}

// The driver hands the checker only files whose imports it has found, and here that is unsafe.
static void checkAsPackage(Source *source) {
    int errorsBefore = CountErrors();
    File *header = ParseFile(source, PARSE_IMPORTS);
    if (CountErrors() > errorsBefore)
        return;
    FOR_EACH (decl, header->imports)
        if (strcmp(decl->import.path->literal.bytes, "unsafe") != 0)
            return;
    Package *package = NEW(Package);
    package->path = package->name = header->packageName->name.text;
    APPEND(package->sources, ((PackageFile){.source = source, .goVersion = LATEST_GO_VERSION}));
    SetEntry(&package->importsByPath, Intern("unsafe"), UnsafePackage());
    CheckPackage(package);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *sink;
    static int inputCount;
    if (!sink)
        sink = fopencookie(NULL, "w", (cookie_io_functions_t){0}); // discards what it is given
    if (++inputCount > INPUTS_PER_PROCESS)
        _exit(0);
    parseAsImport(NewSource("import.go", (const char *)data, size), sink);
    checkAsPackage(NewSource("package.go", (const char *)data, size));
    printErrors(sink);
    return 0;
}
