#!/bin/bash
# Modules, their versions and replacements, vendoring, workspaces and GOPATH.
source "$(dirname "$0")/lib.bash"

export GOMODCACHE="$PWD/modcache"
# library FOLDER MODULE VALUE [GO.MOD LINE...] writes a module whose package lib has V = VALUE.
library() {
    write "$1/go.mod" "module $2" "${@:4}"
    write "$1/lib.go" 'package lib' "const V = \"$3\""
}
library 'modcache/x.org/!lib@v1.9.0' x.org/Lib 1.9
library 'modcache/x.org/!lib@v1.10.0-rc.1' x.org/Lib candidate
library 'modcache/x.org/!lib@v1.10.0' x.org/Lib 1.10
write modcache/cache/download/x.org/mid/@v/v1.0.0.mod 'module x.org/mid' \
    'require x.org/Lib v1.10.0-rc.1' 'require x.org/deep v1.0.0'
library modcache/x.org/deep@v1.0.0 x.org/deep deep 'require "x.org/Lib" v1.10.0 // quoted'
library local x.org/Lib local
program app/main.go lib.V x.org/Lib
cd app

write go.mod 'module app' 'go 1.26' 'require x.org/Lib v1.9.0'
prints 1.9 gosub run -O0 .
write go.mod 'module app' 'go 1.16' 'require (' 'x.org/Lib v1.9.0' 'x.org/mid v1.0.0' ')'
prints 1.10 gosub run -O0 .
write go.mod 'module app' 'require x.org/Lib v1.9.0' 'replace x.org/Lib => ../local'
prints local gosub run -O0 .
write go.mod 'module app' 'require x.org/Lib v1.9.0' 'replace x.org/Lib v1.9.0 => x.org/Lib v1.10.0'
prints 1.10 gosub run -O0 .
write go.mod 'module app' 'require x.org/Lib v1.11.0'
refuses 1 'x.org/Lib@v1.11.0.*run: go mod download x.org/Lib$' gosub check
write go.mod 'module app'
refuses 1 'no required module provides package x.org/Lib' gosub check
write go.mod 'module app' 'require x.org/Lib'
refuses 1 'go.mod:2: expected a module path and a version' gosub check

write go.mod 'module app' 'go 1.26' 'require x.org/Lib v1.9.0'
write ../go.work 'go 1.26' 'use (' ./app ./local ')'
prints local gosub run -O0 .
GOWORK=off prints 1.9 gosub run -O0 .
rm ../go.work

library vendor/x.org/Lib x.org/Lib vendored
write vendor/modules.txt '# x.org/Lib v1.9.0' '## explicit; go 1.20' x.org/Lib
prints vendored gosub run -O0 .
prints 1.9 gosub run -O0 -mod=mod .
write go.mod 'module app' 'go 1.26' 'require x.org/Lib v1.10.0'
refuses 1 'run: go mod vendor' gosub check
cd ..

export GO111MODULE=off GOPATH="$PWD/none:$PWD/gopath"
library gopath/src/x.org/lib x.org/lib/v2 gopath
program gopath/src/x.org/app/main.go lib.V x.org/lib/v2
prints gopath gosub run -O0 x.org/app
library gopath/src/x.org/vendor/x.org/lib/v2 x.org/lib/v2 nearer
prints nearer gosub run -O0 ./gopath/src/x.org/app
