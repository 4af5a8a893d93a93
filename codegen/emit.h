// What the files of codegen share. One module is built at a time, so it is global.
//
// LLVM never sees a Go aggregate as a value. A small one travels as its scalars, and any other
// stays in memory and travels as an address. Addresses are byte offsets from opaque pointers.
#ifndef GOSUB_EMIT_H
#define GOSUB_EMIT_H

#include "codegen/codegen.h"
#include "lower/build.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

typedef LIST(LLVMValueRef) ValueList;
typedef LIST(LLVMTypeRef) LLVMTypeList;

enum { WORD_SIZE = 8 };

// Something that has been referred to, and is defined once the function in hand is finished.
typedef struct {
    void (*define)(LLVMValueRef symbol, void *subject);
    LLVMValueRef symbol;
    void *subject;
} Pending;

typedef struct {
    Unit *unit;
    const CodegenOptions *options;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTargetMachineRef machine;
    int partCount;
    LLVMBuilderRef builder;
    LLVMBuilderRef entryBuilder; // at the end of the entry block, where stack slots go
    int64_t frameSize;           // of those slots so far
    ValueList spareFrames;       // large ones of finished calls, among those slots
    LLVMTypeRef voidType, i1, i8, i32, i64, f32, f64, ptr;
    Table shapes, signatures; // by Type
    Table symbols, strings;   // by Name
    Table statics;            // by Var
    Table paramUses;          // by Func: see specialize.c
    Table guesses;            // by interface: see guess.c
    int copyCount, guessedCalls;
    bool isInCopy;
    bool runsOnce; // no instruction of the function in hand is run twice
    FuncList declaredFuncs;
    LIST(Pending) pending;
    StringList typeLinks, itabLinks; // symbols that the runtime looks up, if they survive
    struct DebugInfo *debug;
    bool isTypeSafe; // of the function in hand
} Module;

extern Module gen;

// ---- Shapes and the calling convention: shape.c

enum {
    INT_ARGUMENT_REGISTERS = 6,
    FLOAT_ARGUMENT_REGISTERS = 8,
    RESULT_REGISTERS = 4, // of each class
    MAX_SCALARS = INT_ARGUMENT_REGISTERS + FLOAT_ARGUMENT_REGISTERS,
};

typedef enum {
    SCALAR_POINTER,
    SCALAR_LENGTH, // or a capacity
    SCALAR_BOOL,
    SCALAR_SIGNED,
    SCALAR_UNSIGNED,
    SCALAR_UINTPTR,
    SCALAR_FLOAT,
} ScalarKind;

typedef struct {
    ScalarKind kind;
    int offset, size;
    LLVMTypeRef type;
} Scalar;

typedef struct {
    bool isInMemory;
    int count;
    Scalar scalars[MAX_SCALARS];
} Shape;

const Shape *ShapeOf(Type *type);

// Where one argument or result travels.
typedef struct {
    Type *type;
    bool isInFrame;
    int64_t offset; // in the frame, or else the index of its first scalar
} Slot;

typedef LIST(Slot) SlotList;
typedef LIST(Scalar) ScalarList;

typedef struct {
    SlotList params, results;
    ScalarList paramScalars, resultScalars;
    int64_t frameSize;
    LLVMTypeRef type; // (ptr nest, scalars..., ptr swiftself if there is a frame)
} Signature;

// SignatureOf takes a method's signature with isMethod: an interface's data word then comes first.
const Signature *SignatureOf(Type *signature, bool isMethod);
LLVMTypeRef PackTypes(LLVMTypeList types); // void, the one type, or a struct

// ---- Values and memory: value.c

typedef struct {
    LLVMValueRef address; // if its shape is in memory; valid until something is assigned
    LLVMValueRef scalars[MAX_SCALARS];
} Value;

typedef struct {
    LLVMValueRef address;
    bool isPlainData;   // no valid program keeps a slice's or string's header there
    bool isPinned;      // in a variable whose every value a recovered fault may find
    const char *holder; // the name of the field that it is, or [] for an element, if known
} Place;

Value ScalarValue(LLVMValueRef scalar);
Value ZeroValue(Type *type);
LLVMValueRef ConstInt(int64_t value);
LLVMValueRef OffsetAddress(LLVMValueRef address, int64_t offset);
LLVMValueRef ElementAddress(LLVMValueRef base, Type *element, LLVMValueRef index);
LLVMValueRef LoadScalar(Place place, Scalar scalar);
LLVMValueRef LoadConstantPointer(LLVMValueRef base, int64_t offset); // from read-only memory
Value LoadPlace(Place place, Type *type);
Value LoadValue(LLVMValueRef address, Type *type);
void StoreScalar(Place place, Scalar scalar, LLVMValueRef value);
void StoreValue(Place place, Type *type, const Value *value);
void StoreZero(Place place, Type *type);
LLVMValueRef NewStackSlot(int64_t size, const char *name);
LLVMValueRef AddressOfValue(const Value *value, Type *type); // spills scalars to the stack
// ShowToUnknownCode makes a use of word that costs nothing and that LLVM cannot remove.
void ShowToUnknownCode(LLVMBuilderRef builder, LLVMValueRef word);
int FirstScalarOfField(Type *structType, int field);
LLVMValueRef PackScalars(ValueList scalars); // NULL, the one scalar, or a struct
LLVMValueRef UnpackScalar(LLVMValueRef packed, int index, int count);

// ---- What LLVM may assume about memory: alias.c

Place PlaceAt(LLVMValueRef address, const Node *place);
void DescribeAccess(LLVMValueRef access, Place place, Scalar scalar); // a load or a store
bool IsTypeSafe(const Func *func); // no memory that it sees is viewed as two types

// ---- Attributes: attribute.c

// Parameters count from 1, and the first is the closure context.
enum { CONTEXT_PARAM = 1, FIRST_SCALAR_PARAM = 2 };

void AddAttribute(LLVMValueRef funcOrCall, LLVMAttributeIndex at, const char *name);
void AddIntAttribute(LLVMValueRef funcOrCall, LLVMAttributeIndex at, const char *name,
                     uint64_t value);
void AddTextAttribute(LLVMValueRef func, const char *name, const char *value);
void RemoveAttribute(LLVMValueRef func, const char *name);
void AddCodeAttributes(LLVMValueRef func); // those of every function that we define
void AddGoConvention(LLVMValueRef funcOrCall, const Signature *signature);
void SetMetadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef node);

// The encoding of LLVM's memory(...) attribute: two bits for each kind of location.
enum {
    MEMORY_READS_ANYTHING = 0x555,
    MEMORY_OWN_STATE = 3 << 2, // inaccessiblemem: readwrite
};

// ---- Symbols: symbol.c

LLVMValueRef FindSymbol(const char *name);
LLVMValueRef DeclareFunction(const char *name, LLVMTypeRef type);
LLVMValueRef DeclareGoFunction(const char *name, const Signature *signature);
LLVMValueRef DeclareData(const char *name); // its type is settled by DefineData
void SetLinkage(LLVMValueRef symbol, Linkage linkage);
void DefineLater(void (*define)(LLVMValueRef, void *), LLVMValueRef symbol, void *subject);
LLVMValueRef FuncSymbol(Func *func);
LLVMValueRef FuncValue(LLVMValueRef code); // a func value that captures nothing
LLVMValueRef GlobalSymbol(Var *var);
LLVMValueRef StringSymbol(Bytes bytes);

// ---- Static data: data.c

// Data collects the pieces of a global's contents, at rising offsets.
typedef struct {
    int64_t size;
    Text bytes; // not yet in pieces
    ValueList pieces;
} Data;

void PutBytes(Data *data, const void *bytes, size_t length);
void PutInt(Data *data, uint64_t value, int size);
void PutPointer(Data *data, LLVMValueRef pointer); // NULL for nil
void PutAddress32(Data *data, LLVMValueRef pointer);
void PadTo(Data *data, int64_t size);
void DefineData(LLVMValueRef global, Data *data, bool isReadOnly);
void DefineGlobal(Var *var);
Value ConstantValue(Constant *value, Type *type);

// ---- Type descriptors: descriptor.c

LLVMValueRef DescriptorSymbol(Type *type);
void RevealDescriptor(Type *type); // lets the optimiser read one that another package defines
LLVMValueRef ItabSymbol(Type *type, Type *interface);
Func *InterfaceMethod(Type *type, const Object *method); // its receiver is the data word
void DefineOwnDescriptors(void);

// ---- Equality and hashing: equal.c, hash.c

bool IsRegularMemory(Type *type);
LLVMValueRef EmitEqual(Type *type, const Value *a, const Value *b); // an i1
LLVMValueRef DynamicType(Type *interface, LLVMValueRef tab);
const Signature *HelperSignature(Type *second, Type *result); // func(unsafe.Pointer, second) result
// TypeFunction returns a shared function that does a job for values of a type, defined on demand.
LLVMValueRef TypeFunction(const char *job, Type *type, const Signature *signature,
                          void (*define)(LLVMValueRef, void *));
LLVMValueRef EqualFunction(Type *type);
LLVMValueRef HashFunction(Type *type);

// ---- Control flow within a function: flow.c

void BeginFunction(LLVMValueRef function);
void EndFunction(void);
LLVMBasicBlockRef NewBlock(const char *name);
void StartBlock(LLVMBasicBlockRef block); // falls into it, if the current block is open
void JumpTo(LLVMBasicBlockRef block);
void EndBlock(void);    // after a terminator: whatever follows is unreachable
bool IsUnreached(void); // the current block is empty, and nothing leads to it
void PanicIf(LLVMValueRef condition, const char *panicName);
void CheckNotNil(LLVMValueRef pointer);

// A Choice is `condition ? (code emitted in between) : otherwise`.
typedef struct {
    LLVMBasicBlockRef from, join;
    LLVMValueRef otherwise;
} Choice;

Choice BeginChoice(LLVMValueRef condition, LLVMValueRef otherwise);
LLVMValueRef EndChoice(Choice choice, LLVMValueRef value);

// A CountedLoop runs the code emitted in between for each index below a positive count.
typedef struct {
    LLVMBasicBlockRef head;
    LLVMValueRef index;
    int64_t count;
} CountedLoop;

CountedLoop BeginCountedLoop(int64_t count);
void EndCountedLoop(CountedLoop loop);

// ---- Functions: function.c, stmt.c, peel.c, expr.c, arithmetic.c, convert.c

void DefineFunc(Func *func);
LLVMValueRef VarAddress(Var *var);
LLVMValueRef ClosureContext(void);
void EmitReturn(NodeList values);
bool IsWorthPeeling(Node *loop);
void EmitBody(Node *body);
Value EmitValue(Node *node);
LLVMValueRef EmitScalar(Node *node);
Place EmitPlace(Node *node);
LLVMValueRef ToCondition(LLVMValueRef boolean); // i8 to i1
LLVMValueRef FromCondition(LLVMValueRef condition);
void EmitBranch(Node *condition, LLVMBasicBlockRef ifTrue, LLVMBasicBlockRef ifFalse);
Value EmitUnary(Node *node);
Value EmitBinary(Node *node);
Value EmitMinMax(Node *node);
Value EmitConversion(Node *node);
LLVMValueRef ResizeInt(LLVMValueRef value, LLVMTypeRef type, bool isSigned);

// ---- Calls: call.c, runtimecall.c

#define VALUES(...)                                                                                \
    ((ValueList){(LLVMValueRef[]){__VA_ARGS__}, COUNT(((LLVMValueRef[]){__VA_ARGS__})), 0})

Value *EmitCall(Node *call); // one Value a result
Value *CallGo(LLVMValueRef code, LLVMValueRef context, const Signature *signature,
              const Value *arguments);
void ReleaseCallFrames(void); // those of a finished statement may be used again
LLVMValueRef CallIntrinsic(const char *name, LLVMTypeRef overload, ValueList arguments);
LLVMValueRef CallC(const char *name, LLVMTypeRef result, ValueList arguments);
// CallCFunc calls the C body of func. subject is its first argument's type, if that is constant.
Value *CallCFunc(Func *func, const Value *arguments, Type *subject);
void DefineExport(Func *func);

// ---- Allocations that the optimiser can reason about: allocation.c, promote.c

// EmitAllocation returns NULL unless func is an allocator that is expanded late.
LLVMValueRef EmitAllocation(Func *func, const Value *arguments, Type *subject);
LLVMValueRef LateObjectAllocator(void); // or NULL if nothing calls it
void DescribeCallees(void);
void PromoteAllocations(void);
void ExpandAllocations(void);

// ---- Debug information: debug.c

void BeginDebugInfo(void);
void DescribeFunc(Func *func, LLVMValueRef function);
void DescribeVar(Var *var, LLVMValueRef address);
void DescribeGlobal(Var *var, LLVMValueRef global);
void SetPosition(Pos pos);
void ForgetPosition(void);
void FinishDebugInfo(void);

// ---- The rest of the way: budget.c, loops.c, pair.c, optimize.c, split.c, output.c

int CountInstructions(LLVMValueRef function);
void SkipOptimization(LLVMValueRef function);
void LimitOptimization(void);
void LimitLoopSplitting(void);
void PairSlowOperations(void);
LLVMTargetMachineRef NewTargetMachine(void);
void RunPasses(const char *passes, LLVMTargetMachineRef machine);
int DivideModule(void); // returns the number of parts
void KeepPart(int part, LLVMTargetMachineRef machine);
void OptimizeModule(LLVMTargetMachineRef machine);
Bytes GenerateMachineCode(LLVMTargetMachineRef machine, LLVMModuleRef module,
                          LLVMCodeGenFileType kind);
Bytes WriteObject(LLVMTargetMachineRef machine);
Bytes WriteText(LLVMTargetMachineRef machine);

#endif
