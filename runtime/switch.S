// Contexts. One is a stack pointer, at which lie the six callee-saved registers and then a return
// address. See scheduler.h for the contracts.

.macro function name
    .section .text.\name, "ax", @progbits
    .globl \name
    .type \name, @function
    .p2align 4
\name:
    .cfi_startproc
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro saveRegisters
    .irp register, rbp, rbx, r12, r13, r14, r15
    push %\register
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %\register, 0
    .endr
.endm

.macro restoreRegisters
    .irp register, r15, r14, r13, r12, rbx, rbp
    pop %\register
    .cfi_adjust_cfa_offset -8
    .cfi_restore %\register
    .endr
.endm

function SwitchContext
    saveRegisters
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    restoreRegisters
    ret
end SwitchContext

function StartContext
    .cfi_undefined %rip // unwinding ends here
    call EnterGoroutine
    ud2
end StartContext

function CallWithContext
    saveRegisters
    mov %rsp, (%rdi)
    push %rax // aligns the stack
    .cfi_adjust_cfa_offset 8
    mov %rdx, %rdi
    call *%rsi
    add $56, %rsp
    .cfi_adjust_cfa_offset -56
    ret
end CallWithContext

function CallAsIfFrom
    push %rbx
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %rbx, 0
    mov %rdi, %rbx
    .cfi_remember_state
    .cfi_def_cfa %rbx, 56
    .cfi_offset %rbp, -16
    .cfi_offset %rbx, -24
    .cfi_offset %r12, -32
    .cfi_offset %r13, -40
    .cfi_offset %r14, -48
    .cfi_offset %r15, -56
    mov %rdx, %rdi
    call *%rsi
    .cfi_restore_state
    pop %rbx
    .cfi_adjust_cfa_offset -8
    ret
end CallAsIfFrom

// RawVfork(trap, a1, a2, a3) returns {result, errno}, in the parent and in the child. The child
// shares the stack and overwrites the return address, so that waits in a register.
function RawVfork
    mov %rdi, %rax
    mov %rsi, %rdi
    mov %rdx, %rsi
    mov %rcx, %rdx
    xor %r10d, %r10d
    xor %r8d, %r8d
    pop %r9
    .cfi_adjust_cfa_offset -8
    .cfi_register %rip, %r9
    syscall
    push %r9
    .cfi_adjust_cfa_offset 8
    .cfi_restore %rip
    xor %edx, %edx
    cmp $-4095, %rax
    jb 1f
    sub %rax, %rdx
    mov $-1, %rax
1:  ret
end RawVfork

    .section .note.GNU-stack, "", @progbits
