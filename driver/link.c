// Links a program with lld. The executable comes back in memory, so a failed or interrupted link
// leaves nothing on disk.
#include "driver/compile.h"

#include "driver/installation.h"
#include "driver/options.h"
#include "driver/process.h"

#include <errno.h>
#include <sys/wait.h>

// For -s, as the linker's input. Its own --strip-all would take the tables that tracebacks read.
static const char stripScript[] =
    "SECTIONS { /DISCARD/ : { *(.symtab .strtab .comment .debug_loc*) } } INSERT AFTER .bss;";

// readLinkerArguments returns the runtime's link-args, where OBJECTS stands for the program's.
static StringList readLinkerArguments(void) {
    const char *text = ReadText(LibraryPath("link-args"));
    if (!text)
        Fail(EXIT_BAD_INPUT, "the installation is incomplete: %s: %s", LibraryPath("link-args"),
             strerror(errno));
    StringList arguments = SplitText(text, "\n");
    FOR_EACH_SLOT (argument, arguments) {
        const char *mark = strstr(*argument, "$LIB");
        if (mark)
            *argument = Format("%.*s%s%s", (int)(mark - *argument), *argument, LibraryPath(""),
                               mark + strlen("$LIB"));
    }
    if (options.strip) {
        APPEND(arguments, "--script=/dev/stdin");
        APPEND(arguments, "--compress-debug-sections=zlib");
    }
    return arguments;
}

static StringList makeCommand(TargetList members) {
    StringList command = SplitText(LINKER " -o - --no-demangle --error-limit=0", " ");
    StringList arguments = readLinkerArguments();
    FOR_EACH (argument, arguments) {
        if (!SameText(argument, "OBJECTS")) {
            APPEND(command, argument);
            continue;
        }
        FOR_EACH (member, members)
            APPEND(command, EntryPath(ObjectEntry(member)));
    }
    return command;
}

// findOwner returns the package that a symbol is qualified by, or NULL.
static const Target *findOwner(TargetList members, const char *symbol) {
    const Target *owner = NULL;
    FOR_EACH (member, members)
        if (HasPrefix(symbol, Format("%s.", member->package->path)) &&
            (!owner || strlen(member->package->path) > strlen(owner->package->path)))
            owner = member;
    return owner;
}

static const char *explainUndefined(TargetList members, const char *symbol) {
    const Target *owner = findOwner(members, symbol);
    if (owner && owner->contents.assemblyFile && !owner->place.isStandard)
        return Format("package %s needs assembly, which gosub does not support: %s has no body "
                      "in Go (see %s)",
                      owner->place.importPath, symbol, ShortPath(owner->contents.assemblyFile));
    if (owner && owner->place.isStandard)
        return Format("the program needs %s, which gosub does not provide", symbol);
    return Format("the program needs %s, which is declared without a body and defined nowhere",
                  symbol);
}

// readSymbol takes the rest of a line. In a symbol, %2e stands for a dot in the package's path.
static const char *readSymbol(const char *at) {
    Text symbol = {0};
    for (; *at && *at != '\n'; at += HasPrefix(at, "%2e") ? strlen("%2e") : 1)
        AddBytes(&symbol, HasPrefix(at, "%2e") ? "." : at, 1);
    return TextString(&symbol);
}

static _Noreturn void failLink(TargetList members, const char *messages) {
    static const char mark[] = "undefined symbol: ";
    StringList symbols = {0};
    for (const char *at = messages; (at = strstr(at, mark));) {
        at += strlen(mark);
        APPEND(symbols, readSymbol(at));
    }
    ShowStep("%s", messages);
    if (symbols.count == 0)
        Fail(EXIT_BAD_INPUT, "linking failed:\n%s", JoinStrings(SplitText(messages, "\n"), "\n"));
    StringList others = {.items = symbols.items + 1, .count = symbols.count - 1};
    Fail(EXIT_BAD_INPUT, "%s%s%s", explainUndefined(members, symbols.items[0]),
         others.count > 0 ? "\n    also missing: " : "", JoinStrings(others, ", "));
}

Bytes LinkProgram(Target *program) {
    TargetList members = ListProgram(program);
    StringList command = makeCommand(members);
    ShowCommand(command);
    int output = NewCapture();
    int errors = NewCapture();
    pid_t linker = ForkChild(output, errors);
    if (linker == 0) {
        SetInput(stripScript);
        Execute(command);
    }
    int status = WaitForChild(&linker);
    Bytes messages = FinishCapture(errors);
    if (WIFSIGNALED(status))
        Fail(EXIT_BAD_INPUT, "the linker died: %s", strsignal(WTERMSIG(status)));
    if (status != 0)
        failLink(members, CopyBytes(messages.bytes, messages.length));
    return FinishCapture(output);
}

const char *LinkIntoCache(Target *program, const char *name) {
    Text recipe = NewRecipe("program");
    AddDigest(&recipe, program->key);
    StringList arguments = readLinkerArguments();
    FOR_EACH (argument, arguments) {
        AddIngredient(&recipe, argument);
        if (argument[0] == '/')
            AddFileStamp(&recipe, argument);
    }
    Entry entry = {DigestText(&recipe), Format("%.100s", name), .isExecutable = true};
    if (!HasEntry(entry))
        StoreEntry(entry, LinkProgram(program));
    return EntryPath(entry);
}
