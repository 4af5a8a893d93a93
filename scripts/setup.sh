#!/bin/bash
# Installs what building and testing gosub need and the machine lacks, and records where Go is.
#
#     scripts/setup.sh GOROOT_RECORD [DEBIAN_PACKAGE...]
set -euo pipefail

readonly record=$1
readonly packages=(
    binutils bison chromium clang-22 flex gdb libc6-dev libdw-dev libgc-dev libgmp-dev
    libjansson-dev libmimalloc-dev libstdc++-12-dev libunistring-dev libxxhash-dev libzstd-dev
    lld-22 llvm-22 llvm-22-dev python3 zlib1g-dev "${@:2}"
)
readonly go_series=1.26 go_release=1.26.3
readonly go_home=${XDG_DATA_HOME:-$HOME/.local/share}/gosub/go-$go_release

say() {
    echo "setup: $*" >&2
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "this system has no apt-get; make sure it has the equivalents of: ${packages[*]}"
        return
    fi
    local package missing=()
    for package in "${packages[@]}"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        say "the system packages are all there"
        return
    fi
    say "installing ${missing[*]}"
    as_root apt-get update -qq
    if ! apt-cache show llvm-22 &>/dev/null; then
        say "apt's sources lack LLVM 22. Debian 12 has it in the suite bookworm-security: add that"
        say "to /etc/apt/sources.list, or elsewhere a source of LLVM 22, and run this again."
        exit 1
    fi
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Records a folder if it is a distribution of the right series.
try_goroot() {
    [[ -n $1 && -d $1/src/fmt ]] && grep -Eqs "^go${go_series/./\\.}(\.|$)" "$1/VERSION" || return
    mkdir -p "$(dirname "$record")"
    realpath "$1" >"$record"
    say "using Go $go_series in $1"
}

# Asks the go on PATH for a toolchain: its own (local), or a release that it fetches.
goroot_of_toolchain() {
    (cd / && GOROOT='' GOTOOLCHAIN=$1 go env GOROOT 2>/dev/null)
}

find_go() {
    try_goroot "${GOROOT:-}" ||
        try_goroot "$(cat "$record" 2>/dev/null)" ||
        try_goroot "$(goroot_of_toolchain local)" ||
        try_goroot /usr/local/go ||
        try_goroot "/usr/lib/go-$go_series" ||
        try_goroot "$go_home/go"
}

fetch_toolchain() {
    command -v go >/dev/null || return
    say "asking the go on PATH for its $go_release toolchain"
    try_goroot "$(goroot_of_toolchain "go$go_release")"
}

install_with() {
    command -v "$1" >/dev/null || return
    say "installing Go $go_release in $go_home with $1"
    "$1" create -y -q -p "$go_home" --override-channels -c conda-forge "go-nocgo=$go_release" &&
        try_goroot "$go_home/go"
}

install_packages
if ! { find_go || fetch_toolchain || install_with micromamba || install_with conda; }; then
    say "found no Go $go_series. Programs without imports build all the same; the others, and the"
    say "tests, need its library sources. Unpack go$go_release.linux-amd64.tar.gz from go.dev/dl"
    say "anywhere, then run: GOROOT=/that/folder/go make setup"
fi
