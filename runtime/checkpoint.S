// Saving a place in a DeferFrame, and going back to it after a recovery. See defer.h.

#define STACK_POINTER 16
#define RESUME_ADDRESS 24
#define CALLEE_SAVED 32

    .text

// bool Checkpoint(DeferFrame *frame)
    .globl Checkpoint
    .type Checkpoint, @function
Checkpoint:
    .cfi_startproc
    leaq 8(%rsp), %rax
    movq %rax, STACK_POINTER(%rdi)
    movq (%rsp), %rax
    movq %rax, RESUME_ADDRESS(%rdi)
    movq %rbx, CALLEE_SAVED(%rdi)
    movq %rbp, CALLEE_SAVED+8(%rdi)
    movq %r12, CALLEE_SAVED+16(%rdi)
    movq %r13, CALLEE_SAVED+24(%rdi)
    movq %r14, CALLEE_SAVED+32(%rdi)
    movq %r15, CALLEE_SAVED+40(%rdi)
    xorl %eax, %eax
    ret
    .cfi_endproc
    .size Checkpoint, . - Checkpoint

// void ResumeAtCheckpoint(const DeferFrame *frame)
    .globl ResumeAtCheckpoint
    .type ResumeAtCheckpoint, @function
ResumeAtCheckpoint:
    .cfi_startproc
    movq CALLEE_SAVED(%rdi), %rbx
    movq CALLEE_SAVED+8(%rdi), %rbp
    movq CALLEE_SAVED+16(%rdi), %r12
    movq CALLEE_SAVED+24(%rdi), %r13
    movq CALLEE_SAVED+32(%rdi), %r14
    movq CALLEE_SAVED+40(%rdi), %r15
    movq STACK_POINTER(%rdi), %rsp
    movl $1, %eax
    jmpq *RESUME_ADDRESS(%rdi)
    .cfi_endproc
    .size ResumeAtCheckpoint, . - ResumeAtCheckpoint

    .section .note.GNU-stack, "", @progbits
