// What the line tables and the descriptions of variables and types share.
#ifndef GOSUB_DEBUG_H
#define GOSUB_DEBUG_H

#include "codegen/emit.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>

struct DebugInfo {
    LLVMDIBuilderRef builder;
    LLVMMetadataRef compileUnit, anySignature;
    Table files, types, typeNames;
    Table sources; // the metadata of each of the package's own files to its Source
    // Of the function in hand:
    LLVMMetadataRef subprogram, file;
    LLVMMetadataRef scope; // of pos
    bool isWrapper;
    Pos pos;
};

LLVMMetadataRef DebugLocation(Location at); // in the scope in hand
LLVMMetadataRef DescribeType(Type *type);

// DescribeScopes prepares for the variables of the function in hand, and for ScopeAt.
void DescribeScopes(Func *func);
LLVMMetadataRef ScopeAt(Pos pos);

// StaysInPrologue says whether the code at pos, like all before it, only sets parameters up.
// Such code gets line 0, so that a breakpoint on the function stops after it.
bool StaysInPrologue(Pos pos);

#endif
