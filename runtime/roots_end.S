// Where the static data that the collector scans ends. The linker meets this section before any
// .sbss, whose variables hold no pointers, and so puts it between .bss and that.
    .section gosub_scanned_end, "aw", @nobits
    .p2align 3
    .globl ScannedEnd
ScannedEnd:
    .zero 8

    .section .note.GNU-stack, "", @progbits
