// What the line tables and the descriptions of variables share.
#ifndef GOSUB_DEBUG_H
#define GOSUB_DEBUG_H

#include "codegen/emit.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>

struct DebugInfo {
    LLVMDIBuilderRef builder;
    LLVMMetadataRef compileUnit, anySignature;
    const char *folder;
    Table files, types;
    // Of the function in hand:
    LLVMMetadataRef subprogram, file;
    bool isWrapper;
    Pos pos;
};

LLVMMetadataRef DebugLocation(Location at); // in the function in hand

#endif
