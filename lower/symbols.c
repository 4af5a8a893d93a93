// The names of functions and variables, which follow gc's wherever a program can see them.
//
//     func (l *List[T]) Push     symbol  example.com/list.(*List[int]).Push
//                                trace   example.com/list.(*List[...]).Push
#include "lower/functions.h"

// A dot in a path's last element is escaped, so that the first dot after it ends the path.
Name QualifiedName(const Package *package, const char *name) {
    Text text = {0};
    const char *slash = strrchr(package->path, '/');
    for (const char *at = package->path; *at; at++) {
        if (*at == '.' && (!slash || at > slash))
            AddString(&text, "%2e");
        else
            AddBytes(&text, at, 1);
    }
    AddFormat(&text, ".%s", name);
    return Intern(TextString(&text));
}

static const char *spellTypeArgs(TypeList typeArgs) {
    if (typeArgs.count == 0)
        return "";
    Text text = {0};
    FOR_EACH (arg, typeArgs)
        AddFormat(&text, "%c%s", argAt == 0 ? '[' : ',', TypeLinkName(arg));
    AddString(&text, "]");
    return TextString(&text);
}

static Type *receiverBase(Type *receiver) {
    return receiver->kind == TYPE_POINTER ? receiver->elem : receiver;
}

static Name methodName(Type *receiver, const char *typeArgs, Name method) {
    Object *base = receiverBase(receiver)->named.object;
    const char *name = receiver->kind == TYPE_POINTER
                           ? Format("(*%s%s).%s", base->name, typeArgs, method)
                           : Format("%s%s.%s", base->name, typeArgs, method);
    return base->package ? QualifiedName(base->package, name) : Intern(name);
}

static Name declaredName(Object *declared, const char *typeArgs) {
    if (declared->func.receiver)
        return methodName(declared->func.receiver->type, typeArgs, declared->name);
    return QualifiedName(declared->package, Format("%s%s", declared->name, typeArgs));
}

FuncName NameDeclaredFunc(Object *declared, TypeList typeArgs) {
    Name symbol = declaredName(declared, spellTypeArgs(typeArgs));
    return (FuncName){symbol, typeArgs.count ? declaredName(declared, "[...]") : symbol};
}

FuncName NameWrapper(Type *receiver, const Object *method) {
    // Embedding can give one type unexported methods of the same name from several packages.
    Name member =
        IsExported(method->name) ? method->name : QualifiedName(method->package, method->name);
    Name symbol = Intern(Format("(%s).%s", TypeLinkName(receiver), member));
    Type *base = receiverBase(receiver);
    if (base->kind != TYPE_NAMED)
        return (FuncName){symbol, symbol};
    return (FuncName){symbol,
                      methodName(receiver, base->named.origin ? "[...]" : "", method->name)};
}

// ---- //go:linkname local symbol

typedef struct {
    Name symbol;
    bool isInOverlay;
} Linkname;

// A directive with one argument only permits links to the name, which are always permitted here.
static void addLinkname(Table *linknames, const File *file, const char *arguments) {
    size_t length = strcspn(arguments, " \t");
    const char *symbol = arguments + length + strspn(arguments + length, " \t");
    if (!*symbol)
        return;
    Name local = InternBytes(arguments, length);
    const Linkname *earlier = GetEntry(linknames, local);
    if (earlier && earlier->isInOverlay)
        return;
    Linkname *linkname = NEW(Linkname);
    *linkname = (Linkname){InternBytes(symbol, strcspn(symbol, " \t")), file->isOverlay};
    SetEntry(linknames, local, linkname);
}

static const Table *linknamesOf(Unit *unit, Package *package) {
    Table *linknames = GetEntry(&unit->linknames, package);
    if (linknames)
        return linknames;
    linknames = NEW(Table);
    SetEntry(&unit->linknames, package, linknames);
    Name wanted = Intern("go:linkname");
    FOR_EACH (file, package->files)
        FOR_EACH (directive, file->directives)
            if (directive->name == wanted)
                addLinkname(linknames, file, directive->arguments);
    return linknames;
}

Name FindLinkname(Unit *unit, Object *object) {
    const Linkname *linkname = GetEntry(linknamesOf(unit, object->package), object->name);
    // An overlay's declaration replaces the upstream directive along with the declaration.
    if (!linkname || (object->decl->file->isOverlay && !linkname->isInOverlay))
        return NULL;
    return linkname->symbol;
}
