#!/bin/bash
# Help, settings, and mistakes in the call.
source "$(dirname "$0")/lib.bash"

exits 2 gosub
says '^Usage: gosub COMMAND'
for command in run build check dump test env clean version help; do
    exits 0 gosub help "$command"
    says "^Usage: gosub $command"
    says "^    gosub $command"
done
exits 0 gosub build --help
says '^    -trimpath'
exits 0 gosub version
says '^gosub version .* go1\.26 linux/amd64$'

refuses 2 'did you mean build\?' gosub biuld
refuses 2 'did you mean gosub run x.go' gosub x.go
refuses 2 'run go mod' gosub mod tidy
refuses 2 'did you mean -trimpath\?' gosub build -trimpth
refuses 2 'did you mean -bench\?' gosub test -bnech .
refuses 2 'unknown flag -zzz for check' gosub check -zzz
refuses 2 '-race is not supported' gosub build -race
refuses 2 '-o needs a value' gosub build -o
refuses 2 'choose from: baseline, native' gosub build --cpu=z80
refuses 2 '-p takes a number' gosub build -p 0
refuses 2 '-X takes importpath.name=value' gosub build -ldflags '-X nodot'
refuses 2 'run needs a target' gosub run
refuses 2 'either files or packages' gosub check a.go ./b

GOSUBCACHE=/a/b prints /a/b gosub env GOSUBCACHE
GOSUBCACHE='' XDG_CACHE_HOME=/x prints /x/gosub gosub env GOSUBCACHE
GOSUBCACHE='' XDG_CACHE_HOME='' HOME=/h prints /h/.cache/gosub gosub env GOSUBCACHE
eval "$(GOSUBCACHE="/it's a \$folder" gosub env | sed -n 's/^GOSUBCACHE=/quoted=/p')"
holds [ "${quoted-}" = "/it's a \$folder" ]
GOOS=plan9 refuses 2 'linux/amd64 only' gosub build
