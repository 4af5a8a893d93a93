// The function that initialises a package.
//
//     var a, b = b + 1, f()                func init() {
//     //go:embed note.txt                      note = "..."
//     var note string             =>           b = f()
//     func init() { ... }                      a = b + 1
//                                              init.0()
//                                          }
//
// Each variable's initialiser is one statement, which the next pass may turn into static data.
#include "lower/translate.h"

static Node *buildString(Builder *b, Bytes bytes) {
    return BuildConst(b, NewStringConstant(bytes.bytes, bytes.length), BasicType(TYPE_STRING));
}

// An embed.FS is struct{ files *[]struct{ name, data string; ... } }.
static Node *buildFileSystem(Builder *b, Type *type, EmbeddedFiles embedded) {
    Type *pointer = Underlying(type)->fields.items[0]->type;
    Type *slice = ElemOf(pointer);
    NodeList files = {0};
    FOR_EACH (file, embedded.files) {
        Node *name = buildString(b, (Bytes){file.name, strlen(file.name)});
        APPEND(files, BuildLiteral(b, ElemOf(slice), NODES(name, buildString(b, file.contents))));
    }
    Node *list = BuildNode(b, OP_NEW, pointer, BuildLiteral(b, slice, files), NULL);
    return BuildLiteral(b, type, NODES(list));
}

static Node *embeddedValue(Builder *b, Object *variable) {
    const LowerOptions *options = b->unit->options;
    if (!options->readEmbedded || !FindDirective(variable->decl, "go:embed"))
        return NULL;
    EmbeddedFiles embedded = options->readEmbedded(variable);
    if (embedded.files.count == 0)
        return NULL;
    if (KindOf(variable->type) == TYPE_STRUCT)
        return buildFileSystem(b, variable->type, embedded);
    return BuildConversion(b, buildString(b, embedded.files.items[0].contents), variable->type);
}

// -X sets a string variable that has no initialiser, or a constant one.
static Node *overriddenValue(Builder *b, Object *variable, const Expr *initializer) {
    const LowerOptions *options = b->unit->options;
    if (!options->stringOverride || variable->type->kind != TYPE_STRING ||
        (initializer && initializer->mode != MODE_CONSTANT))
        return NULL;
    const char *text = options->stringOverride(variable);
    return text ? buildString(b, (Bytes){text, strlen(text)}) : NULL;
}

static Node *buildTarget(Builder *b, Object *variable) {
    return IsBlank(variable->name) ? NULL : BuildVar(b, GlobalOf(b->unit, variable));
}

static void presetVariable(Translator *t, Object *variable) {
    Builder *b = &t->b;
    b->pos = variable->span.start;
    Node *value = embeddedValue(b, variable);
    if (!value)
        value = overriddenValue(b, variable, NULL);
    if (value && !IsBlank(variable->name))
        Emit(t, BuildAssign(b, buildTarget(b, variable), value));
}

static void translateInitializer(Translator *t, Initializer initializer) {
    Object *first = initializer.variables.items[0];
    t->b.pos = first->span.start;
    t->goVersion = first->decl->file->goVersion;
    NodeList targets = {0};
    FOR_EACH (variable, initializer.variables)
        APPEND(targets, buildTarget(&t->b, variable));
    Node *override = overriddenValue(&t->b, first, initializer.value);
    Node *block;
    NodeList *outer = EnterBlock(t, &block);
    if (override)
        EmitAssignment(t, targets, NODES(override));
    else
        TranslateAssignment(t, targets, (ExprList){&initializer.value, 1, 1});
    t->out = outer;
    Emit(t, block->list.count == 1 ? block->list.items[0] : block);
}

void TranslateInit(Translator *t) {
    Builder *b = &t->b;
    Package *package = b->unit->package;
    EnterBlock(t, &b->func->body);
    FOR_EACH (object, package->objects)
        if (object->kind == OBJECT_VAR && object->decl->value.values.count == 0)
            presetVariable(t, object);
    FOR_EACH (initializer, package->initializers)
        translateInitializer(t, initializer);
    FOR_EACH (object, package->objects) {
        if (!IsInitFunc(object))
            continue;
        b->pos = object->span.start;
        Node *callee = BuildFunc(b, FuncOf(b->unit, object, (TypeList){0}));
        Emit(t, BuildEval(b, BuildCall(b, callee, (NodeList){0})));
    }
}
