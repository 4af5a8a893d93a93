// The "types" dump: the layout of each type that a package declares or gives to a variable.
#include "types/algebra.h"

#include <inttypes.h>

static void dumpFields(FILE *out, Type *structType) {
    for (int i = 0; i < structType->fields.count; i++) {
        const Object *field = structType->fields.items[i];
        fprintf(out, "    field %s %s: offset %" PRId64 ", size %" PRId64 "\n", field->name,
                FormatType(field->type), OffsetOf(structType, i), SizeOf(field->type));
    }
}

static void dumpLayout(FILE *out, Type *type) {
    if (HasTypeParams(Underlying(type))) {
        fputs("    generic: each instance has its own layout\n", out);
        return;
    }
    fprintf(out, "    size %" PRId64 ", align %" PRId64 ", pointer bytes %" PRId64 "\n",
            SizeOf(type), AlignOf(type), PointerBytes(type));
    if (KindOf(type) == TYPE_STRUCT)
        dumpFields(out, Underlying(type));
    fprintf(out, "    cached slice type: %s\n", type->sliceOf ? FormatType(type->sliceOf) : "none");
}

void DumpTypes(FILE *out, Package *package) {
    SetHomePackage(package);
    FOR_EACH (object, package->objects) {
        if (object->kind != OBJECT_TYPE && object->kind != OBJECT_VAR)
            continue;
        Type *type = ResolveObject(object)->type;
        if (object->kind == OBJECT_VAR)
            fprintf(out, "var %s %s\n", object->name, FormatType(type));
        else if (object->typeName.isAlias)
            fprintf(out, "type %s = %s\n", object->name, FormatType(type));
        else
            fprintf(out, "type %s %s\n", FormatType(type), FormatType(Underlying(type)));
        dumpLayout(out, type);
    }
}
