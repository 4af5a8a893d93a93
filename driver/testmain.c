// Generates the main package of a test program. It lists the tests, benchmarks, fuzz tests and
// examples of the package and of its external tests, and hands them to testing.MainStart.
#include "driver/testmain.h"

#include "driver/options.h"
#include "lexer/lexer.h"

#include <unictype.h>
#include <unistr.h>

typedef struct {
    const char *prefix;    // of the function's name
    const char *parameter; // the T of *testing.T; NULL for an example
    const char *record;    // the type that describes one to package testing
} TestKind;

// In the order of MainStart's parameters.
static const TestKind kinds[] = {
    {"Test", "T", "InternalTest"},
    {"Benchmark", "B", "InternalBenchmark"},
    {"Fuzz", "F", "InternalFuzzTarget"},
    {"Example", NULL, "InternalExample"},
};

typedef struct {
    Text imports;
    Text lists[COUNT(kinds)];
    const char *testMain; // qualified, or NULL
} Suite;

static const char *quoteForGo(const char *text) {
    Text quoted = {0};
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        AddFormat(&quoted, *at < ' ' || *at > '~' || strchr("\"\\", *at) ? "\\x%02x" : "%c", *at);
    return Format("\"%s\"", TextString(&quoted));
}

// isOfKind takes Test and TestX, but not Testify.
static bool isOfKind(Name name, const TestKind *kind) {
    if (!HasPrefix(name, kind->prefix))
        return false;
    ucs4_t next = 0;
    u8_strmbtouc(&next, (const uint8_t *)name + strlen(kind->prefix));
    return !uc_is_general_category(next, UC_LOWERCASE_LETTER);
}

// hasSignature matches func(*x.Parameter), or func() if parameter is NULL, by spelling alone.
static bool hasSignature(const Decl *decl, const char *parameter) {
    const Expr *type = decl->func.signature;
    FieldGroupList params = type->signature.params;
    if (decl->func.typeParams.count > 0 || type->signature.results.count > 0 ||
        params.count != (parameter ? 1 : 0))
        return false;
    if (!parameter)
        return true;
    const char *spelling = FormatExpr(params.items[0]->type);
    return params.items[0]->names.count <= 1 && spelling[0] == '*' &&
           (SameText(spelling + 1, parameter) || HasSuffix(spelling, Format(".%s", parameter)));
}

static bool addExample(Text *list, const Decl *decl, const char *function) {
    ExampleOutput output = FindExampleOutput(SpanText(decl->func.bodySpan));
    if (!output.text || !hasSignature(decl, NULL))
        return false;
    AddFormat(list, "\t{\"%s\", %s, %s, %s},\n", decl->func.name->name.text, function,
              quoteForGo(output.text), output.isUnordered ? "true" : "false");
    return true;
}

// addFunc returns whether the generated code refers to the function.
static bool addFunc(Suite *suite, const Decl *decl, const char *alias) {
    Name name = decl->func.name->name.text;
    const char *function = Format("%s.%s", alias, name);
    if (SameText(name, "TestMain") && hasSignature(decl, "M")) {
        if (suite->testMain)
            ReportError(decl->func.name->span, "multiple definitions of TestMain");
        suite->testMain = function;
        return true;
    }
    for (int i = 0; i < COUNT(kinds); i++) {
        const char *parameter = kinds[i].parameter;
        if (!isOfKind(name, &kinds[i]))
            continue;
        if (!parameter)
            return addExample(&suite->lists[i], decl, function);
        if (!hasSignature(decl, parameter))
            ReportError(decl->func.name->span,
                        "wrong signature for %s, must be: func %s(%c *testing.%s)", name, name,
                        parameter[0] - 'A' + 'a', parameter);
        AddFormat(&suite->lists[i], "\t{\"%s\", %s},\n", name, function);
        return true;
    }
    return false;
}

static void addPackage(Suite *suite, const Target *target, const char *alias) {
    bool isReferredTo = false;
    FOR_EACH (file, target->contents.files) {
        if (!IsTestFileName(file->path))
            continue;
        const File *tree = ParseFile(SourceOf(file), PARSE_DECLARATIONS);
        FOR_EACH (decl, tree->decls)
            if (decl->kind == DECL_FUNC && !decl->func.isMethod && CountSyntaxErrors() == 0)
                isReferredTo |= addFunc(suite, decl, alias);
    }
    AddFormat(&suite->imports, "import %s %s\n", isReferredTo ? alias : "_",
              quoteForGo(target->place.importPath));
}

const char *TestedPath(const Place *place) {
    return SameText(BaseName(place->importPath), NAMED_FILES) ? NAMED_FILES : place->importPath;
}

static const char *formatMain(const Suite *suite, const Place *place) {
    Text text = {0};
    AddFormat(&text, "package main\n\n%s", TextString(&suite->imports));
    AddString(&text, "import \"os\"\nimport \"testing\"\nimport \"testing/internal/testdeps\"\n");
    AddString(&text, suite->testMain ? "import \"reflect\"\n\n" : "\n");
    for (int i = 0; i < COUNT(kinds); i++)
        AddFormat(&text, "var all%ss = []testing.%s{\n%s}\n\n", kinds[i].prefix, kinds[i].record,
                  TextString(&suite->lists[i]));
    AddFormat(&text, "func main() {\n\tdeps := testdeps.TestDeps{Package: %s, Module: %s}\n",
              quoteForGo(TestedPath(place)),
              quoteForGo(place->modulePath ? place->modulePath : ""));
    AddString(&text, "\tm := testing.MainStart(deps");
    for (int i = 0; i < COUNT(kinds); i++)
        AddFormat(&text, ", all%ss", kinds[i].prefix);
    if (suite->testMain)
        AddFormat(&text,
                  ")\n\t%s(m)\n"
                  "\tos.Exit(int(reflect.ValueOf(m).Elem().FieldByName(\"exitCode\").Int()))\n}\n",
                  suite->testMain);
    else
        AddString(&text, ")\n\tos.Exit(m.Run())\n}\n");
    return text.bytes;
}

static bool isExternal(const GoFile *file, const GoFile *first) {
    bool isOwnName = !IsTestFileName(first->path) && file->packageName == first->packageName;
    return IsTestFileName(file->path) && file->packageName && !isOwnName &&
           HasSuffix(file->packageName, "_test");
}

// newTestedTarget also takes the test files that the overlay has for the package.
static Target *newTestedTarget(Place place, Folder contents, Name overlayPath) {
    Target *target = NewTarget(place, contents);
    target->package->path = place.importPath; // even for a command, as the tests' main is another
    place.importPath = overlayPath;
    GoFileList overlay = ScanOverlay(&place, SCAN_TESTS);
    FOR_EACH (file, overlay)
        if (file->packageName == target->package->name)
            APPEND(target->overlayFiles, file);
    LoadImports(target);
    return target;
}

Target *LoadTestProgram(Place place, Folder contents) {
    Folder inside = contents;
    Folder outside = {.assemblyFile = contents.assemblyFile};
    inside.files = (GoFileList){0};
    FOR_EACH (file, contents.files)
        APPEND(*(isExternal(file, contents.files.items[0]) ? &outside.files : &inside.files), file);
    Suite suite = {0};
    if (inside.files.count > 0)
        addPackage(&suite, newTestedTarget(place, inside, place.importPath), "inside");
    Place other = place;
    other.importPath = Intern(Format("%s_test", place.importPath));
    if (outside.files.count > 0)
        addPackage(&suite, newTestedTarget(other, outside, place.importPath), "outside");
    ExitOnErrors();

    Folder generated = {0};
    APPEND(generated.files, ScanGeneratedFile("_testmain.go", formatMain(&suite, &place)));
    other.importPath = Intern(Format("%s.test", place.importPath));
    other.goVersion = LATEST_GO_VERSION;
    other.isStandard = false;
    Target *program = NewTarget(other, generated);
    program->isGenerated = program->isProgram = true;
    LoadImports(program);
    ExitOnErrors();
    return program;
}
