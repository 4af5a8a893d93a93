#!/bin/bash
# Tries each way of installing gosub, all inside a temporary folder: the Debian package, the
# archive, and `make install` from a clone of the last commit that is then deleted. Root runs the
# installed copies as nobody, in a mount namespace where the checkout is empty.
#
#     packaging/test.sh DIST_FOLDER GOROOT [package|archive|clone]...
source "$(dirname "$0")/../tests/cli/lib.bash"

checkout=$(realpath "$(dirname "$0")/..")
dist=$(realpath "$1")
readonly checkout dist goroot=$2
ways=("${@:3}")
((${#ways[@]})) || ways=(package archive clone)

# as_user runs a command with no settings but a home, and a PATH that leads to Go.
as_user() {
    local command=(env -i "HOME=$PWD/home" "PATH=$goroot/bin:/usr/bin:/bin" "$@")
    if ((EUID != 0)); then
        "${command[@]}"
        return
    fi
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t tmpfs hidden "$0" && exec "$@"' "$checkout" \
        setpriv --reuid=nobody --regid=nogroup --clear-groups "${command[@]}"
}

try_compiler() {
    local gosub=$1/bin/gosub
    install -d -m 777 home
    write hello.go 'package main' 'import "fmt"' 'func main() { fmt.Println([]int{1, 2}) }'
    prints "$goroot" as_user "$gosub" env GOROOT
    exits 0 as_user "$gosub" build -O0 -o home/hello hello.go
    prints '[1 2]' as_user home/hello
    exits 0 readelf --dynamic home/hello
    lacks 'NEEDED.*\[lib([^cm]|[cm][^.])'
    program optimized.go 'len(map[int]int{1: 2})'
    prints 1 as_user "$gosub" run optimized.go
}

completions() {
    COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2))
    # shellcheck source=packaging/completion.bash
    source "$1"
    _gosub "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

try_extras() {
    local complete=(completions "$1/share/bash-completion/completions/gosub" "$1/bin/gosub")
    prints build "${complete[@]}" bu
    prints -trimpath "${complete[@]}" build -tri
    prints 'classic smooth' "${complete[@]}" run --growth ''
    prints escape "${complete[@]}" dump lowered --after es
    exits 0 zcat -f "$1"/share/man/man1/gosub.1*
    says '^\.B \\-trimpath$'
    holds test -s "$1/share/doc/gosub/notices/boehm-gc.txt" -a -s "$1/lib/gosub/gosub_gdb.py"
    holds test -s "$1"/share/zsh/*/_gosub
    prints '' find "$1" -type l
}

# A copy that is meant for other machines names no file of this one.
try_portability() {
    holds test ! -e "$1/lib/gosub/goroot"
    exits 0 cat "$1/lib/gosub/link-args"
    lacks '^/'
}

try_package() {
    exits 0 dpkg-deb --field "$dist"/gosub_*.deb Depends
    says 'libgmp10.*lld-22'
    exits 0 dpkg-deb --extract "$dist"/gosub_*.deb root
    try_compiler "$PWD/root/usr"
    try_extras "$PWD/root/usr"
    try_portability "$PWD/root/usr"
}

try_archive() {
    mkdir 'moved here'
    exits 0 tar -xzf "$dist"/gosub-*.tar.gz -C 'moved here' --strip-components=1
    try_compiler "$PWD/moved here"
    try_extras "$PWD/moved here"
    try_portability "$PWD/moved here"
}

try_clone() {
    exits 0 git clone "file://$checkout" clone
    exits 0 make -C clone install DESTDIR="$PWD/staged" PREFIX=/opt/gosub
    try_portability "$PWD/staged/opt/gosub"
    exits 0 make -C clone uninstall DESTDIR="$PWD/staged" PREFIX=/opt/gosub
    prints '' find staged ! -type d
    exits 0 make -C clone install PREFIX="$PWD/prefix"
    rm -rf clone
    try_compiler "$PWD/prefix"
    try_extras "$PWD/prefix"
}

umask 022
chmod 755 "$LOGS"
for way in "${ways[@]}"; do
    mkdir "$LOGS/$way"
    cd "$LOGS/$way" || exit
    "try_$way"
    echo "ok $way"
done
