// The form of a compiled package in the cache: for each part its object file and its lines, then
// the summaries, then a footer with their sizes. Each piece is padded to a word. The first object
// comes first, so the entry itself can be given to the linker.
#include "driver/compile.h"

enum { PIECE_ALIGNMENT = 8 };

typedef struct {
    uint64_t reflectsOnMethods;
    uint64_t partCount;
} Footer;

Entry ObjectEntry(const Target *target) {
    return (Entry){.key = target->key, .kind = "o"};
}

static size_t paddedSize(size_t size) {
    return (size_t)RoundUp((int64_t)size, PIECE_ALIGNMENT);
}

static void addPiece(Text *stored, Bytes piece) {
    static const char zeros[PIECE_ALIGNMENT];
    AddBytes(stored, piece.bytes, piece.length);
    AddBytes(stored, zeros, paddedSize(piece.length) - piece.length);
}

void StorePackage(const Target *target, CompiledPackage package) {
    Text stored = {0};
    Text sizes = {0};
    FOR_EACH (part, package.parts) {
        addPiece(&stored, part.object);
        addPiece(&stored, part.lines);
        AddBytes(&sizes, (size_t[]){part.object.length, part.lines.length}, 2 * sizeof(size_t));
    }
    addPiece(&stored, (Bytes){package.summaries, strlen(package.summaries) + 1});
    AddBytes(&stored, sizes.bytes, sizes.length);
    Footer footer = {package.reflectsOnMethods, (uint64_t)package.parts.count};
    AddBytes(&stored, &footer, sizeof footer);
    StoreEntry(ObjectEntry(target), (Bytes){stored.bytes, stored.length});
}

static Bytes takePiece(const char **at, size_t size) {
    Bytes piece = {*at, size};
    *at += paddedSize(size);
    return piece;
}

CompiledPackage ReadPackage(const Target *target) {
    Bytes stored = ReadEntry(ObjectEntry(target));
    if (!stored.bytes)
        Fail(EXIT_BAD_INPUT, "package %s left the cache during the build; build again",
             target->place.importPath);
    const Footer *footer = (const Footer *)(stored.bytes + stored.length) - 1;
    const size_t *sizes = (const size_t *)footer - 2 * footer->partCount;
    CompiledPackage package = {.reflectsOnMethods = footer->reflectsOnMethods};
    const char *at = stored.bytes;
    for (uint64_t i = 0; i < footer->partCount; i++) {
        CodePart part = {.object = takePiece(&at, sizes[2 * i])};
        part.lines = takePiece(&at, sizes[2 * i + 1]);
        APPEND(package.parts, part);
    }
    package.summaries = at;
    return package;
}
