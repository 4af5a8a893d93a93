#!/bin/bash
# Refuses a C compiler or an LLVM of another version. They must agree, because the compiler reads
# the bitcode that clang makes of the runtime, and LLVM's C interface changes between versions.
#
#     scripts/check_llvm.sh CC LLVM_CONFIG
set -euo pipefail

readonly major=22

require() {
    [[ $2 == "$major".* ]] && return
    echo "gosub needs $1 $major, but $3 is ${2:-missing}. Run 'make setup', or set $4." >&2
    exit 1
}

require clang "$($1 -dumpfullversion -dumpversion 2>/dev/null)" "$1" CC
require LLVM "$($2 --version 2>/dev/null)" "$2" LLVM_CONFIG
