# What the command-line tests share. Each runs in an empty folder, with GOSUB naming the compiler.
set -euo pipefail
unset GO111MODULE GOFLAGS GOWORK
LOGS=$(mktemp -d)
trap 'chmod -R u+w "$LOGS"; rm -rf "$LOGS"' EXIT

gosub() { "$GOSUB" "$@"; }

fail() {
    echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*"
    [ ! -e "$LOGS/output" ] || cat "$LOGS/output"
    exit 1
}

# write PATH LINE... creates a file and its folders.
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# program PATH EXPRESSION [IMPORT...] writes a main package that prints the expression.
program() {
    local path imports=()
    for path in "${@:3}"; do imports+=("import \"$path\""); done
    write "$1" 'package main' "${imports[@]}" "func main() { println($2) }"
}

# exits STATUS COMMAND... runs a command, and keeps both its streams for says and lacks.
exits() {
    local status=0
    "${@:2}" >"$LOGS/output" 2>&1 || status=$?
    [ "$status" = "$1" ] || fail "status $status, want $1: ${*:2}"
}

says() { grep -Eq -- "$1" "$LOGS/output" || fail "the output lacks: $1"; }
lacks() { ! grep -Eq -- "$1" "$LOGS/output" || fail "the output has: $1"; }
holds() { "$@" || fail "does not hold: $*"; }

# prints TEXT COMMAND... wants success and exactly this output.
prints() {
    exits 0 "${@:2}"
    [ "$(cat "$LOGS/output")" = "$1" ] || fail "want exactly: $1"
}

# refuses STATUS PATTERN COMMAND... wants one message that matches, and no other.
refuses() {
    exits "$1" "${@:3}"
    says "$2"
    [ "$(grep -vc '^ ' "$LOGS/output")" = 1 ] || fail "want one message"
}

# privateCache gives the test an empty cache of its own.
privateCache() { export GOSUBCACHE="$LOGS/cache"; }
