// The spellings of a type. One printer serves people, reflection and the linker; the style decides
// spacing and how names are qualified.
#include "types/algebra.h"

#include <inttypes.h>
#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MAX_MESSAGE_LENGTH = 2000, MAX_LINK_LENGTH = 160, KEPT_LENGTH = 80 };

// Each part of a type has a name of its own at run time, so both of these multiply the output.
enum { MAX_REFLECT_LENGTH = 1 << 20, MAX_REFLECT_DEPTH = 5000 };

typedef enum {
    STYLE_SOURCE,   // as written, for people
    STYLE_REFLECT,  // as gc's reflect data
    STYLE_ARGUMENT, // as gc's reflect data within type arguments: qualified by import path
    STYLE_LINK,     // one spelling for each type
} Style;

typedef struct {
    Text *text;
    Style style;
    int depth;
} Speller;

static Package *homePackage;

static void spell(Speller speller, Type *type);

static void add(Speller speller, const char *string) {
    AddString(speller.text, string);
}

static bool isSpaced(Speller speller) {
    return speller.style == STYLE_REFLECT || speller.style == STYLE_ARGUMENT;
}

static void addHash(Text *text, const char *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    AddFormat(text, "#%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

// startOfText returns about length bytes of a longer text, in whole characters.
static Text startOfText(const Text *whole, size_t length) {
    while ((whole->bytes[length] & 0xC0) == 0x80)
        length--;
    Text start = {0};
    AddBytes(&start, whole->bytes, length);
    return start;
}

static _Noreturn void refuseName(const Text *name, const char *fault) {
    Text start = startOfText(name, KEPT_LENGTH);
    RefuseInput(0, "type %s… is %s", TextString(&start), fault);
}

static void limitReflectName(Speller speller) {
    if (speller.depth > MAX_REFLECT_DEPTH)
        refuseName(speller.text, Format("nested too deeply: the limit is %d", MAX_REFLECT_DEPTH));
    if (speller.text->length > MAX_REFLECT_LENGTH)
        refuseName(speller.text, "too long written out: the limit is 1 MiB");
}

// spellPart spells a component. For the linker that is its own cached and bounded name.
static void spellPart(Speller speller, Type *type) {
    speller.depth++;
    if (isSpaced(speller))
        limitReflectName(speller);
    if (speller.style == STYLE_LINK)
        add(speller, TypeLinkName(type));
    else if (speller.style == STYLE_SOURCE && speller.text->length > MAX_MESSAGE_LENGTH)
        add(speller, "…");
    else
        spell(speller, type);
}

static void spellList(Speller speller, TypeList types) {
    FOR_EACH (type, types) {
        if (typeAt > 0)
            add(speller, speller.style == STYLE_SOURCE ? ", " : ",");
        spellPart(speller, type);
    }
}

// ---- Names

// spellPath escapes the dots of the last element, so that the path ends at the next dot.
static void spellPath(Speller speller, const char *path) {
    const char *lastSlash = strrchr(path, '/');
    for (const char *at = path; *at; at++) {
        if (*at == '.' && (!lastSlash || at > lastSlash))
            add(speller, "%2e");
        else
            AddBytes(speller.text, at, 1);
    }
}

static void spellQualified(Speller speller, const Object *object) {
    const Package *package = object->package;
    if (package && (speller.style != STYLE_SOURCE || package != homePackage)) {
        if (speller.style >= STYLE_ARGUMENT)
            spellPath(speller, package->path);
        else
            add(speller, package->name);
        add(speller, ".");
    }
    add(speller, object->name);
}

static void spellMemberName(Speller speller, const Object *member) {
    Style firstQualified = member->kind == OBJECT_FIELD ? STYLE_ARGUMENT : STYLE_REFLECT;
    if (speller.style >= firstQualified && !IsExported(member->name))
        spellQualified(speller, member);
    else
        add(speller, member->name);
}

// spellPlace tells apart local types of one name, by the file and offset of their declarations.
static void spellPlace(Speller speller, const Object *object) {
    const Source *source = SourceAt(object->span.start);
    FOR_EACH (file, object->package->sources)
        if (file.source == source)
            AddFormat(speller.text, "·%d", fileAt);
    AddFormat(speller.text, "·%u", object->span.start - source->base);
}

static int compareBySource(const void *aSlot, const void *bSlot) {
    Pos a = (*(Object *const *)aSlot)->span.start;
    Pos b = (*(Object *const *)bSlot)->span.start;
    return (a > b) - (a < b);
}

// localNumberOf counts through all the local types of a package, as gc does. So that every build
// agrees, it first checks the bodies that an importer has skipped.
static int localNumberOf(const Object *typeName) {
    static Table numbered;
    Package *package = typeName->package;
    if (!GetEntry(&numbered, package)) {
        SetEntry(&numbered, package, package);
        FOR_EACH (object, package->objects)
            if (ResolveObject(object)->kind == OBJECT_FUNC)
                CheckedBody(object);
        qsort((void *)package->localTypes.items, (size_t)package->localTypes.count,
              sizeof(Object *), compareBySource);
    }
    Object **found =
        (Object **)bsearch((const void *)&typeName, (const void *)package->localTypes.items,
                           (size_t)package->localTypes.count, sizeof(Object *), compareBySource);
    return found ? (int)(found - package->localTypes.items) + 1 : 0;
}

static void spellTypeParams(Speller speller, TypeList params) {
    FOR_EACH (param, params) {
        add(speller, paramAt == 0 ? "[" : ", ");
        add(speller, param->param.object->name);
        Type *constraint = param->param.constraint;
        bool isLast = paramAt == params.count - 1;
        if (constraint && (isLast || params.items[paramAt + 1]->param.constraint != constraint)) {
            add(speller, " ");
            spellPart(speller, constraint);
        }
        if (isLast)
            add(speller, "]");
    }
}

static void spellNamed(Speller speller, Type *type) {
    spellQualified(speller, type->named.object);
    TypeList outerArgs = speller.style == STYLE_SOURCE ? type->named.outerArgs : OuterArgsOf(type);
    TypeList typeArgs = type->named.typeArgs;
    if (outerArgs.count + typeArgs.count > 0) {
        Speller inner = speller;
        inner.style = isSpaced(speller) ? STYLE_ARGUMENT : speller.style;
        add(speller, "[");
        spellList(inner, outerArgs);
        if (outerArgs.count > 0 && typeArgs.count > 0)
            add(speller, ";");
        spellList(inner, typeArgs);
        add(speller, "]");
    }
    if (IsLocalType(type->named.object) && speller.style == STYLE_ARGUMENT)
        AddFormat(speller.text, "·%d", localNumberOf(type->named.object));
    if (IsLocalType(type->named.object) && speller.style == STYLE_LINK)
        spellPlace(speller, type->named.object);
}

// ---- Type literals

static void spellVariables(Speller speller, ObjectList variables, bool isVariadic) {
    add(speller, "(");
    FOR_EACH (variable, variables) {
        if (variableAt > 0)
            add(speller, ", ");
        if (speller.style == STYLE_SOURCE && variable->name)
            AddFormat(speller.text, "%s ", variable->name);
        bool isRest = isVariadic && variableAt == variables.count - 1 && variable->type->elem;
        add(speller, isRest ? "..." : "");
        spellPart(speller, isRest ? variable->type->elem : variable->type);
    }
    add(speller, ")");
}

static void spellSignature(Speller speller, Type *type) {
    if (type->kind != TYPE_FUNC)
        return;
    if (speller.style == STYLE_SOURCE)
        spellTypeParams(speller, type->func.typeParams);
    spellVariables(speller, type->func.params, type->func.isVariadic);
    ObjectList results = type->func.results;
    if (results.count == 0)
        return;
    add(speller, " ");
    if (results.count == 1 && (speller.style != STYLE_SOURCE || !results.items[0]->name))
        spellPart(speller, results.items[0]->type);
    else
        spellVariables(speller, results, false);
}

// isNamedAfterType fails for a field that was embedded through an alias, or is an instance.
static bool isNamedAfterType(const Object *field) {
    Type *type = field->type->kind == TYPE_POINTER ? field->type->elem : field->type;
    if (type->kind != TYPE_NAMED)
        return false;
    const Object *typeName = type->named.object;
    return !type->named.origin && SameMember(field, typeName->package, typeName->name);
}

static void spellField(Speller speller, const Object *field) {
    if (!field->field.isEmbedded || (speller.style >= STYLE_ARGUMENT && !isNamedAfterType(field))) {
        spellMemberName(speller, field);
        add(speller, field->field.isEmbedded ? " = " : " ");
    }
    spellPart(speller, field->type);
    Bytes tag = field->field.tag;
    if (tag.length > 0 && speller.style == STYLE_LINK)
        addHash(speller.text, tag.bytes, tag.length);
    else if (tag.length > 0)
        AddFormat(speller.text, " %s", QuoteBytes(tag));
}

// startElement comes before each element between braces, and endElements after them all.
static void startElement(Speller speller, int position) {
    if (position > 0)
        add(speller, "; ");
    else if (isSpaced(speller))
        add(speller, " ");
}

static void endElements(Speller speller, int count) {
    add(speller, count > 0 && isSpaced(speller) ? " }" : "}");
}

static void spellStruct(Speller speller, Type *type) {
    add(speller, isSpaced(speller) ? "struct {" : "struct{");
    FOR_EACH (field, type->fields) {
        startElement(speller, fieldAt);
        spellField(speller, field);
    }
    endElements(speller, type->fields.count);
}

static void spellTerms(Speller speller, TermList terms) {
    FOR_EACH (term, terms) {
        add(speller, termAt > 0 ? " | " : "");
        add(speller, term.hasTilde ? "~" : "");
        spellPart(speller, term.type);
    }
}

static void spellElements(Speller speller, ObjectList methods, TypeList embedded) {
    add(speller, isSpaced(speller) ? "interface {" : "interface{");
    FOR_EACH (method, methods) {
        startElement(speller, methodAt);
        spellMemberName(speller, method);
        spellSignature(speller, method->type);
    }
    FOR_EACH (element, embedded) {
        startElement(speller, methods.count + elementAt);
        spellPart(speller, element);
    }
    endElements(speller, methods.count + embedded.count);
}

// spellTypeSet spells what an interface stands for, which can lead back to the interface.
static void spellTypeSet(Speller speller, Type *type) {
    const TypeSet *set = TypeSetOf(type);
    if (type->isExpanding) {
        add(speller, "interface{...}");
        return;
    }
    TypeList restrictions = {0};
    if (set->isRestricted || set->isComparable)
        APPEND(restrictions, set->isRestricted ? NewUnion(set->terms) : ComparableType());
    type->isExpanding = true;
    spellElements(speller, set->methods, restrictions);
    type->isExpanding = false;
}

static void spellInterface(Speller speller, Type *type) {
    if (speller.style != STYLE_SOURCE)
        spellTypeSet(speller, type);
    else if (type == AnyType())
        add(speller, "any");
    else if (type->interface.isComparable)
        add(speller, "interface{comparable}");
    else if (type->interface.isImplicit)
        spellList(speller, type->interface.embedded);
    else
        spellElements(speller, type->interface.methods, type->interface.embedded);
}

static void spellChan(Speller speller, Type *type) {
    static const char *const keywords[] = {
        [CHAN_RECEIVE] = "<-chan ", [CHAN_SEND] = "chan<- ", [CHAN_BOTH] = "chan "};
    bool needsParens = type->chan.direction == CHAN_BOTH && type->elem->kind == TYPE_CHAN &&
                       type->elem->chan.direction == CHAN_RECEIVE;
    add(speller, keywords[type->chan.direction]);
    add(speller, needsParens ? "(" : "");
    spellPart(speller, type->elem);
    add(speller, needsParens ? ")" : "");
}

static void spellContainer(Speller speller, Type *type) {
    if (type->kind == TYPE_MAP) {
        add(speller, "map[");
        spellPart(speller, type->map.key);
        add(speller, "]");
    } else if (type->kind == TYPE_ARRAY) {
        AddFormat(speller.text, "[%" PRId64 "]", type->array.length);
    } else {
        add(speller, type->kind == TYPE_SLICE ? "[]" : "*");
    }
    spellPart(speller, type->elem);
}

static void spell(Speller speller, Type *type) {
    static int paramsNamed;
    switch (type->kind) {
    case TYPE_ARRAY:
    case TYPE_SLICE:
    case TYPE_POINTER:
    case TYPE_MAP:
        return spellContainer(speller, type);
    case TYPE_CHAN:
        return spellChan(speller, type);
    case TYPE_STRUCT:
        return spellStruct(speller, type);
    case TYPE_INTERFACE:
        return spellInterface(speller, type);
    case TYPE_NAMED:
        return spellNamed(speller, type);
    case TYPE_UNION:
        return spellTerms(speller, type->terms);
    case TYPE_FUNC:
        add(speller, "func");
        return spellSignature(speller, type);
    case TYPE_TUPLE:
        add(speller, "(");
        spellList(speller, type->tuple);
        return add(speller, ")");
    case TYPE_PARAM:
        add(speller, type->param.object->name);
        if (speller.style == STYLE_LINK)
            AddFormat(speller.text, "#%d", ++paramsNamed);
        return;
    default:
        return add(speller,
                   (speller.style == STYLE_SOURCE ? type : BasicType(type->kind))->basicName);
    }
}

// ---- Entry points

const Package *HomePackage(void) {
    return homePackage;
}

void SetHomePackage(Package *package) {
    homePackage = package;
}

const char *FormatType(Type *type) {
    Speller speller = {.text = &(Text){0}, .style = STYLE_SOURCE};
    spell(speller, type);
    if (type->kind == TYPE_NAMED)
        spellTypeParams(speller, type->named.typeParams);
    return TextString(speller.text);
}

const char *FormatSignature(Type *signature) {
    Speller speller = {.text = &(Text){0}, .style = STYLE_SOURCE};
    spellSignature(speller, signature);
    return TextString(speller.text);
}

const char *ReflectTypeName(Type *type) {
    Speller speller = {.text = &(Text){0}, .style = STYLE_REFLECT};
    spell(speller, type);
    return TextString(speller.text);
}

Name TypeLinkName(Type *type) {
    if (type->linkName)
        return type->linkName;
    Text text = {0};
    spell((Speller){.text = &text, .style = STYLE_LINK}, type);
    if (text.length > MAX_LINK_LENGTH) {
        Text whole = text;
        text = startOfText(&whole, KEPT_LENGTH);
        addHash(&text, whole.bytes, whole.length);
    }
    type->linkName = Intern(TextString(&text));
    return type->linkName;
}
