// Each traced operation gets a site in static data, and calls a twin of its runtime function.
//
//     runtime.mapassign(M, m, &key)   =>   var site = traceSite{"main.go", "m[k]++", 7, M}
//                                          runtime.tracemapassign(&site, M, m, &key)
#include "lower/trace.h"

#include "lower/static.h"

enum { MAX_QUOTED = 60 };

// tracedPackage returns the package whose source the function is in, or NULL if that is not traced.
static const Package *tracedPackage(const Builder *b) {
    if (!b->unit->options->trace || !b->pos)
        return NULL;
    const Func *func = b->func;
    while (func->parent)
        func = func->parent;
    const Package *package = func->object ? func->object->package : b->unit->package;
    return package->isStandard ? NULL : package;
}

const char *TracedFileName(const Package *package, const Source *source) {
    const char *name = basename(source->path);
    bool isPlain = package->path == Intern("main") || HasPrefix(package->path, "_/");
    return isPlain ? name : Format("%s/%s", package->path, name);
}

// quoteLine returns the start of the source line that holds pos, without its indentation.
static const char *quoteLine(Pos pos) {
    const Source *source = SourceAt(pos);
    const char *line = source->text + (pos - source->base) - (LocatePhysical(pos).column - 1);
    line += strspn(line, " \t");
    const char *head = CopyBytes(line, strnlen(line, MAX_QUOTED + 1));
    int length = (int)strcspn(head, "\r\n");
    if (length <= MAX_QUOTED)
        return Format("%.*s", length, head);
    for (length = MAX_QUOTED; (head[length] & 0xC0) == 0x80;) // not within a character
        length--;
    return Format("%.*s...", length, head);
}

static Node *buildText(Builder *b, const char *text) {
    return BuildConst(b, NewStringConstant(text, strlen(text)), BasicType(TYPE_STRING));
}

static Var *newSite(Builder *b, const Package *package, Type *subject) {
    Type *type = RuntimeType(b->unit, "traceSite");
    NodeList fields = NODES(
        buildText(b, TracedFileName(package, SourceAt(b->pos))), buildText(b, quoteLine(b->pos)),
        BuildInt(b, LocatePhysical(b->pos).line), BuildTypeDescriptor(b, subject));
    FOR_EACH (field, fields)
        fields.items[fieldAt] = BuildElement(b, fieldAt, field);
    return NewStatic(b, "site", type, BuildComposite(b, type, fields), false);
}

static Node *callTwin(Builder *b, Var *site, const Node *call) {
    NodeList arguments = NODES(BuildAddr(b, BuildVar(b, site)));
    FOR_EACH (argument, call->list)
        APPEND(arguments, argument);
    return BuildRuntimeCall(b, Format("trace%s", call->x->func->object->name), arguments);
}

Node *TraceAppend(Builder *b, NodeList *statements, Type *slice, Var *length, Node *call) {
    const Package *package = tracedPackage(b);
    if (!package || SizeOf(ElemOf(slice)) == 0) // which has no array to grow
        return call;
    Var *site = newSite(b, package, slice);
    NodeList arguments = NODES(BuildAddr(b, BuildVar(b, site)), BuildVar(b, length));
    APPEND(*statements, BuildEval(b, BuildRuntimeCall(b, "tracelength", arguments)));
    return callTwin(b, site, call);
}

Node *TraceMapWrite(Builder *b, Type *map, Node *call) {
    const Package *package = tracedPackage(b);
    return package ? callTwin(b, newSite(b, package, map), call) : call;
}

void TracePackage(Unit *unit) {
    if (!unit->options->trace || unit->package->isStandard)
        return;
    Builder b = {.unit = unit, .func = unit->init};
    NodeList statements = NODES(BuildEval(&b, BuildRuntimeCall(&b, "tracestart", (NodeList){0})));
    FOR_EACH (statement, unit->init->body->list)
        APPEND(statements, statement);
    unit->init->body->list = statements;
}
