// Sizes, alignments and offsets, the same as gc's on amd64. A size stops growing just past
// MAX_TYPE_SIZE, so no sum or product overflows.
#include "types/algebra.h"

enum { WORD = 8 };

#define TOO_LARGE (MAX_TYPE_SIZE + WORD)

typedef struct Layout {
    int64_t size, align, pointerBytes;
    int64_t *offsets; // of a struct's fields
    uint32_t kinds;   // see KindsWithin
    bool isPartial;   // it holds a type that is invalid or still being declared
} Layout;

static const Layout fixedLayouts[] = {
    [TYPE_BOOL] = {.size = 1, .align = 1},
    [TYPE_INT] = {.size = 8, .align = 8},
    [TYPE_INT8] = {.size = 1, .align = 1},
    [TYPE_INT16] = {.size = 2, .align = 2},
    [TYPE_INT32] = {.size = 4, .align = 4},
    [TYPE_INT64] = {.size = 8, .align = 8},
    [TYPE_UINT] = {.size = 8, .align = 8},
    [TYPE_UINT8] = {.size = 1, .align = 1},
    [TYPE_UINT16] = {.size = 2, .align = 2},
    [TYPE_UINT32] = {.size = 4, .align = 4},
    [TYPE_UINT64] = {.size = 8, .align = 8},
    [TYPE_UINTPTR] = {.size = 8, .align = 8},
    [TYPE_FLOAT32] = {.size = 4, .align = 4},
    [TYPE_FLOAT64] = {.size = 8, .align = 8},
    [TYPE_COMPLEX64] = {.size = 8, .align = 4},
    [TYPE_COMPLEX128] = {.size = 16, .align = 8},
    [TYPE_CHAN] = {.size = 8, .align = 8, .pointerBytes = 8},
    [TYPE_FUNC] = {.size = 8, .align = 8, .pointerBytes = 8},
    [TYPE_INTERFACE] = {.size = 16, .align = 8, .pointerBytes = 16},
    [TYPE_MAP] = {.size = 8, .align = 8, .pointerBytes = 8},
    [TYPE_POINTER] = {.size = 8, .align = 8, .pointerBytes = 8},
    [TYPE_SLICE] = {.size = 24, .align = 8, .pointerBytes = 8},
    [TYPE_STRING] = {.size = 16, .align = 8, .pointerBytes = 8},
    [TYPE_UNSAFE_POINTER] = {.size = 8, .align = 8, .pointerBytes = 8},
};

static const Layout unknownLayout = {.align = 1, .isPartial = true};

static const Layout *layoutOf(Type *type);

static int64_t clampSize(int64_t size) {
    return size > MAX_TYPE_SIZE ? TOO_LARGE : size;
}

static uint32_t kindsOf(Type *type, const Layout *layout) {
    TypeKind kind = KindOf(type);
    bool isLeaf = kind != TYPE_ARRAY && kind != TYPE_STRUCT && kind <= TYPE_UNSAFE_POINTER;
    return isLeaf ? 1U << kind : layout->kinds;
}

static void layOutArray(Layout *layout, Type *array) {
    const Layout *elem = layoutOf(array->elem);
    int64_t length = array->array.length;
    layout->align = elem->align;
    layout->kinds = kindsOf(array->elem, elem);
    layout->isPartial = elem->isPartial;
    layout->size =
        elem->size && length > MAX_TYPE_SIZE / elem->size ? TOO_LARGE : length * elem->size;
    if (length > 0 && elem->pointerBytes > 0)
        layout->pointerBytes = layout->size - elem->size + elem->pointerBytes;
}

// layOutFields takes a struct, or a tuple as the struct of its members.
static void layOutFields(Layout *layout, Type *type) {
    bool isTuple = type->kind == TYPE_TUPLE;
    int count = isTuple ? type->tuple.count : type->fields.count;
    layout->offsets = NEW_ARRAY(int64_t, count);
    layout->align = 1;
    int64_t end = 0;
    for (int i = 0; i < count; i++) {
        Type *fieldType = isTuple ? type->tuple.items[i] : type->fields.items[i]->type;
        const Layout *field = layoutOf(fieldType);
        layout->kinds |= kindsOf(fieldType, field);
        layout->offsets[i] = RoundUp(end, field->align);
        end = clampSize(layout->offsets[i] + field->size);
        if (field->pointerBytes > 0)
            layout->pointerBytes = layout->offsets[i] + field->pointerBytes;
        if (field->align > layout->align)
            layout->align = field->align;
        layout->isPartial |= field->isPartial;
    }
    // The address of an empty last field must not point at the next object.
    if (end > 0 && layout->offsets[count - 1] == end)
        end++;
    layout->size = clampSize(RoundUp(end, layout->align));
}

static const Layout *layoutOf(Type *type) {
    type = Underlying(DefaultType(type));
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT && type->kind != TYPE_TUPLE) {
        bool isFixed = type->kind != TYPE_INVALID && (int)type->kind < COUNT(fixedLayouts);
        return isFixed ? &fixedLayouts[type->kind] : &unknownLayout;
    }
    if (type->layout)
        return type->layout;
    if (type->isExpanding)
        return &unknownLayout; // it contains itself, which is reported elsewhere
    Layout *layout = NEW(Layout);
    type->isExpanding = true;
    if (type->kind == TYPE_ARRAY)
        layOutArray(layout, type);
    else
        layOutFields(layout, type);
    type->isExpanding = false;
    if (!layout->isPartial)
        type->layout = layout;
    return layout;
}

int64_t SizeOf(Type *type) {
    return layoutOf(type)->size;
}

int64_t AlignOf(Type *type) {
    return layoutOf(type)->align;
}

int64_t OffsetOf(Type *structType, int field) {
    const Layout *layout = layoutOf(structType);
    return layout->offsets ? layout->offsets[field] : 0;
}

int64_t PointerBytes(Type *type) {
    return layoutOf(type)->pointerBytes;
}

uint32_t KindsWithin(Type *type) {
    return kindsOf(type, layoutOf(type));
}

bool IsPointerShaped(Type *type) {
    const Layout *layout = layoutOf(type);
    return layout->size == WORD && layout->pointerBytes == WORD;
}
