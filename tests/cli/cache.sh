#!/bin/bash
# The cache rebuilds what changed and only that, whatever happens to it.
source "$(dirname "$0")/lib.bash"

privateCache
write go.mod 'module m' 'go 1.26'
write a/a.go 'package a' 'func F() int { return 1 }'
write b/b.go 'package b' 'func F() int { return 10 }'
program main.go 'a.F() + b.F()' m/a m/b
build() { gosub build -O0 -v -p 1 "$@"; }

exits 0 build -o first
prints '' build
holds cmp m first
(cd a && prints '' build -o ../m ..)
exits 0 build --smallframes
says '^m/b$'

# An edit that keeps the size and the modification time, once the folder has an index.
sleep 3
prints '' build
holds compgen -G "$GOSUBCACHE/*.index" >"$LOGS/found"
cp -p a/a.go original
write a/a.go 'package a' 'func F() int { return 2 }'
touch -r original a/a.go
prints $'m/a\nm' build
prints 12 ./m
cp original a/a.go

for entry in "$GOSUBCACHE"/*-gosub.*; do
    printf damage | dd of="$entry" bs=1 seek=20 conv=notrunc status=none
done
exits 0 build
holds cmp m first
truncate -s 10 "$GOSUBCACHE"/*-gosub.*
exits 0 build
holds cmp m first
touch "$GOSUBCACHE"/* # as a copy would
prints '' build

write "$GOSUBCACHE/mine.txt" 'not an entry'
exits 0 gosub clean
prints mine.txt ls "$GOSUBCACHE"
builds=()
for n in 1 2 3 4; do
    gosub build -O0 -o "out$n" &
    builds+=($!)
done
for n in 1 2 3 4; do
    holds wait "${builds[n - 1]}"
    holds cmp "out$n" first
done

for signal in INT KILL; do
    for delay in 0.01 0.03 0.06 0.1; do
        gosub clean
        timeout -s "$signal" "$delay" "$GOSUB" build -O0 || true
        [ "$signal" = KILL ] || prints '' find . "$GOSUBCACHE" -name '*.tmp'
        exits 0 build
        holds cmp m first
    done
done

unused="$GOSUBCACHE/0123456789abcdef0123456789abcdef-gosub.o"
touch -d '6 days ago' "$unused" "$GOSUBCACHE/gosub.lock"
program main.go 3
exits 0 build
holds [ ! -e "$unused" ]

GOSUBCACHE=go.mod/cache refuses 1 'cannot write to the cache.*set GOSUBCACHE' build
GOSUBCACHE=go.mod/cache exits 0 gosub check
GOSUBCACHE='' XDG_CACHE_HOME='' HOME='' refuses 1 'no place for the cache' build

# A limit on file size stands in for a full disk.
gosub clean
full() (
    trap '' XFSZ
    ulimit -f 1
    gosub build -O0 -o first
)
cp first before
refuses 1 'cannot write to the cache' full
holds cmp first before
prints '' find "$GOSUBCACHE" -name '*.tmp'
