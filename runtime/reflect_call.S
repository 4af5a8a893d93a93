// The trampolines between reflect and compiled code, which serve every signature.
//
// A Go function takes its closure in r10, its frame of memory arguments and results in r13, and
// the rest in 6 integer and 8 float registers. It returns 4 of each. Reflect keeps registers in an
// abi.RegArgs, where results take the last 4 places of each kind: see overlay/reflect/call.go.

#define INT(n) (8 * (n))
#define FLOAT(n) (48 + 8 * (n))
#define POINTER(n) (112 + 8 * (n))
#define REG_ARGS_SIZE 168

// Stores an integer register, which may hold a pointer, in both of its places.
.macro storeInt register, n, base
    movq \register, INT(\n)(\base)
    movq \register, POINTER(\n)(\base)
.endm

// void CallWithRegisters(Closure *function, void *frame, RegArgs *registers)
    .section .text.CallWithRegisters, "ax", @progbits
    .globl CallWithRegisters
    .type CallWithRegisters, @function
CallWithRegisters:
    .cfi_startproc
    pushq %rbx
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %rbx, 0
    pushq %r13
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %r13, 0
    pushq %rdi // aligns the stack
    .cfi_adjust_cfa_offset 8
    movq %rdi, %r10
    movq %rsi, %r13
    movq %rdx, %rbx

    movq INT(0)(%rbx), %rdi
    movq INT(1)(%rbx), %rsi
    movq INT(2)(%rbx), %rdx
    movq INT(3)(%rbx), %rcx
    movq INT(4)(%rbx), %r8
    movq INT(5)(%rbx), %r9
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movq FLOAT(\n)(%rbx), %xmm\n
    .endr
    callq *(%r10)
    storeInt %rax, 2, %rbx
    storeInt %rdx, 3, %rbx
    storeInt %rcx, 4, %rbx
    storeInt %r8, 5, %rbx
    .irp n, 0, 1, 2, 3
    movq %xmm\n, FLOAT(4 + \n)(%rbx)
    .endr

    popq %rdi
    .cfi_adjust_cfa_offset -8
    popq %r13
    .cfi_adjust_cfa_offset -8
    popq %rbx
    .cfi_adjust_cfa_offset -8
    ret
    .cfi_endproc
    .size CallWithRegisters, . - CallWithRegisters

// Defines the code of a func value that reflect made. It calls handler(closure, frame, registers).
.macro incoming name, handler
    .section .text.\name, "ax", @progbits
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
    subq $REG_ARGS_SIZE, %rsp
    .cfi_adjust_cfa_offset REG_ARGS_SIZE
    storeInt %rdi, 0, %rsp
    storeInt %rsi, 1, %rsp
    storeInt %rdx, 2, %rsp
    storeInt %rcx, 3, %rsp
    storeInt %r8, 4, %rsp
    storeInt %r9, 5, %rsp
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movq %xmm\n, FLOAT(\n)(%rsp)
    .endr

    movq %r10, %rdi
    movq %r13, %rsi
    movq %rsp, %rdx
    callq \handler

    movq INT(2)(%rsp), %rax
    movq INT(3)(%rsp), %rdx
    movq INT(4)(%rsp), %rcx
    movq INT(5)(%rsp), %r8
    .irp n, 0, 1, 2, 3
    movq FLOAT(4 + \n)(%rsp), %xmm\n
    .endr
    addq $REG_ARGS_SIZE, %rsp
    .cfi_adjust_cfa_offset -REG_ARGS_SIZE
    ret
    .cfi_endproc
    .size \name, . - \name
.endm

    incoming reflect.makeFuncStub, EnterMadeFunc
    incoming reflect.methodValueCall, EnterMethodValue

    .section .note.GNU-stack, "", @progbits
