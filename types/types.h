// Packages and the checker.
//
// Source is its own export data. An imported package is parsed when a name is first looked up in
// it, with function bodies skipped; a declaration is checked on first use; and a body is parsed
// and checked only to be instantiated or inlined.
//
// In a checked tree every expression has its mode and type, and:
//   - No value is left untyped, other than the operands inside a constant expression, and nil,
//     which has MODE_NIL. An untyped value has the type that its context gave it; where that is an
//     interface, its default type. A constant converted to a type parameter keeps MODE_CONSTANT
//     only on the operand: T(1) is a value.
//   - Other implicit conversions are not recorded: a value keeps its own type.
//   - A map index, type assertion or receive has the type of its first value, in v, ok form too.
//   - The callee of a generic call has the instantiated signature, and its name has the typeArgs.
//   - In a struct literal a key's name refers to its field.
//   - The objects in a function's signature are the ones that its body refers to.
#ifndef GOSUB_TYPES_H
#define GOSUB_TYPES_H

#include "parser/parser.h"
#include "types/type.h"

enum { LATEST_GO_VERSION = 26 };

typedef struct {
    Source *source;
    int goVersion;
    // Each top-level declaration of an overlay file replaces the upstream one with its name and
    // receiver. One that replaces nothing is an error unless it is marked //gosub:added.
    bool isOverlay;
} PackageFile;

// One step of package initialisation: variables = value.
typedef struct {
    ObjectList variables; // several only when value yields several results
    Expr *value;
} Initializer;

typedef LIST(Package *) PackageList;

struct Package {
    // Set by the driver.
    Name path; // qualifies symbols; "main" for a command
    Name name;
    LIST(PackageFile) sources;
    void (*readSources)(Package *); // if set, fills in sources when they are first needed
    Table importsByPath;            // an import path as written, interned, to its Package
    PackageList imports;
    bool isStandard;       // trusted: while it is only imported, its errors are not looked for
    bool mayLackBodies;    // its functions may be defined elsewhere; implied by isStandard
    struct Target *target; // the driver's own record

    // Set on first use.
    FileList files;
    Scope *scope;
    // Every top-level constant, type, variable, function and method in source order, with init
    // functions and blank names, without those that an overlay replaced.
    ObjectList objects;

    ObjectList localTypes; // those declared inside functions that have been checked

    // Set by CheckPackage.
    LIST(Initializer) initializers; // in the order they run
    bool reflectsOnMethods;         // it may have reflect call any exported method

    struct Summaries *summaries; // lowering's own record
};

Package *UnsafePackage(void);

// CheckPackage checks every declaration and body, and reports the errors.
void CheckPackage(Package *package);

// LookupInPackage returns a resolved package-level object, exported or not, or NULL.
Object *LookupInPackage(Package *package, Name name);

// CheckedBody returns the checked body of a declared function or method of any package, or NULL
// if it has none.
Stmt *CheckedBody(Object *func);

// DumpTypes prints the size, alignment, field offsets and cached slice type of a package's types.
void DumpTypes(FILE *out, Package *package);

#endif
