// Links a program with lld. The executable comes back in memory, so a failed or interrupted link
// leaves nothing on disk. The linker gets the program packed into one object, except under -g: the
// objects' own DWARF cannot be taken apart, so then it gets them as they are.
#include "driver/compile.h"

#include "driver/installation.h"
#include "driver/object.h"
#include "driver/options.h"
#include "driver/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

// For -s, as the linker's input. Its own --strip-all would take the tables that tracebacks read.
static const char stripScript[] =
    "SECTIONS { /DISCARD/ : { *(.symtab .strtab .comment) } } INSERT AFTER .bss;";

static LIST(int) sharedInputs; // until the linker has run

// shareInput returns a path at which the linker can read contents.
static const char *shareInput(Bytes contents) {
    int file = NewCapture();
    FillCapture(file, contents);
    fcntl(file, F_SETFD, 0); // it stays open in the linker
    APPEND(sharedInputs, file);
    return Format("/proc/self/fd/%d", file);
}

static _Noreturn void failToRead(const char *name) {
    Fail(EXIT_BAD_INPUT, "the installation is incomplete: %s: %s", LibraryPath(name),
         strerror(errno));
}

// readLinkerArguments returns the runtime's link-args, where OBJECTS stands for the program's.
static StringList readLinkerArguments(void) {
    const char *text = ReadText(LibraryPath("link-args"));
    if (!text)
        failToRead("link-args");
    StringList arguments = SplitText(text, "\n");
    FOR_EACH_SLOT (argument, arguments) {
        const char *mark = strstr(*argument, "$LIB");
        if (mark)
            *argument = Format("%.*s%s%s", (int)(mark - *argument), *argument, LibraryPath(""),
                               mark + strlen("$LIB"));
    }
    return arguments;
}

static Bytes packMembers(TargetList members) {
    Linkup linkup = {0};
    bool reflectsOnMethods = false;
    FOR_EACH (member, members) {
        CompiledPackage package = ReadPackage(member);
        reflectsOnMethods |= package.reflectsOnMethods;
        FOR_EACH (part, package.parts) {
            ObjectFile *file = OpenObjectFile(part.object);
            file->lines = part.lines;
            file->packagePath = member->package->path;
            AddObjectFile(&linkup, file);
        }
    }
    Bytes runtime = MapFile(LibraryPath("runtime.o"));
    if (!runtime.bytes)
        failToRead("runtime.o");
    AddRoots(&linkup, OpenObjectFile(runtime));
    MarkReachable(&linkup, reflectsOnMethods);
    return PackProgram(&linkup);
}

static StringList newCommand(void) {
    return SplitText(LINKER " -o - --no-demangle --error-limit=0 --threads=1", " ");
}

static StringList makeCommand(TargetList members) {
    StringList command = newCommand();
    StringList arguments = readLinkerArguments();
    FOR_EACH (argument, arguments) {
        if (!SameText(argument, "OBJECTS"))
            APPEND(command, argument);
        else if (!DescribesVariables())
            APPEND(command, shareInput(packMembers(members)));
        else
            FOR_EACH (member, members)
                APPEND(command, EntryPath(ObjectEntry(member)));
    }
    if (options.strip) {
        Bytes script = {stripScript, strlen(stripScript)};
        APPEND(command, Format("--script=%s", shareInput(script)));
        APPEND(command, "--compress-debug-sections=zlib");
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
    static const char mark[] = " symbol: "; // "hidden" may come before it
    StringList symbols = {0};
    for (const char *at = messages; (at = strstr(at, "error: undefined "));) {
        at = strstr(at, mark) + strlen(mark);
        APPEND(symbols, readSymbol(at));
    }
    ShowStep("%s", messages);
    if (symbols.count == 0 && strstr(messages, " out of range: "))
        Fail(EXIT_BAD_INPUT, "the program's code and package-level variables exceed 2 GiB: "
                             "allocate the largest variables with new");
    if (symbols.count == 0)
        Fail(EXIT_BAD_INPUT, "linking failed:\n%s", JoinStrings(SplitText(messages, "\n"), "\n"));
    StringList others = {.items = symbols.items + 1, .count = symbols.count - 1};
    Fail(EXIT_BAD_INPUT, "%s%s%s", explainUndefined(members, symbols.items[0]),
         others.count > 0 ? "\n    also missing: " : "", JoinStrings(others, ", "));
}

static Bytes runLinker(StringList command, TargetList members) {
    ShowCommand(command);
    int output = NewCapture();
    int errors = NewCapture();
    pid_t linker = ForkChild(output, errors);
    if (linker == 0)
        Execute(command);
    FOR_EACH (input, sharedInputs)
        close(input);
    sharedInputs.count = 0;
    int status = WaitForChild(&linker);
    Bytes messages = FinishCapture(errors);
    if (WIFSIGNALED(status))
        Fail(EXIT_BAD_INPUT, "the linker died: %s", strsignal(WTERMSIG(status)));
    if (status != 0)
        failLink(members, CopyBytes(messages.bytes, messages.length));
    return FinishCapture(output);
}

Bytes LinkProgram(Target *program) {
    TargetList members = ListProgram(program);
    return runLinker(makeCommand(members), members);
}

Bytes LinkPackage(const Target *target) {
    CodePartList parts = ReadPackage(target).parts;
    if (parts.count == 1)
        return parts.items[0].object;
    StringList command = newCommand();
    APPEND(command, "--relocatable");
    FOR_EACH (part, parts)
        APPEND(command, shareInput(part.object));
    return runLinker(command, (TargetList){0});
}

const char *LinkIntoCache(Target *program, const char *name) {
    Text recipe = NewRecipe("program");
    AddDigest(&recipe, program->key);
    AddIngredient(&recipe, options.strip ? "stripped" : "");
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
