#!/bin/bash
# Outputs, running, and the flags that Go users bring.
source "$(dirname "$0")/lib.bash"

program hello.go '"hi"'
exits 0 gosub build hello.go -O0
prints hi ./hello
cp hello.go other.go-subset
prints hi gosub run -O0 other.go-subset
GOROOT=/none prints hi gosub run -O0 hello.go
exits 0 gosub build -O0 --o=deep/er/x hello.go
prints hi deep/er/x
exits 0 gosub build -O0 -c hello.go
holds [ "$(head -c 4 hello.o)" = $'\x7fELF' ]

# What is there stays, unless the build succeeds and it is not a source.
cp hello before
program broken.go undefined
exits 1 gosub build -o hello broken.go
holds cmp hello before
ln -s hello.go soft
ln hello.go hard
for output in hello.go soft hard broken.go go.mod; do
    refuses 2 'over the source file' gosub build -o "$output" hello.go
done
write other 'my notes'
refuses 1 'other already exists and is not a program' gosub build other.go-subset
refuses 1 'cannot write other/x: Not a directory' gosub build -O0 -o other/x hello.go
mkfifo pipe
cat pipe >piped &
exits 0 gosub build -O0 -o pipe hello.go
wait
holds cmp piped hello

write version.go 'package main' 'var version, empty = "none", ""' 'func main() { println(version) }'
prints 'v 1=2' gosub run -O0 -ldflags "-s -w -X 'main.version=v 1=2'" version.go
prints none gosub run -O0 version.go
exits 0 gosub build -O0 -s -o small hello.go
prints hi ./small
holds [ "$(stat -c %s small)" -lt "$(stat -c %s hello)" ]
exits 1 grep -q '\.symtab' small
write panics.go 'package main' 'func main() { panic(1) }'
exits 2 gosub run -O0 -s panics.go
says 'panics.go:2'
exits 0 gosub build -O0 -x hello.go
says '^ld.lld'
holds grep -q "$PWD" hello
exits 0 gosub build -O0 -trimpath hello.go
exits 1 grep -q "$PWD" hello

write echo.go 'package main' 'import ("io"; "os"; "syscall")' 'func main() {' \
    'io.Copy(os.Stdout, os.Stdin)' \
    'for _, word := range os.Args[1:] { os.Stdout.WriteString("[" + word + "]") }' \
    'if len(os.Args) == 1 { syscall.Kill(os.Getpid(), syscall.SIGKILL) }' \
    'os.Exit(7) }'
exits 7 gosub run -O0 echo.go -v 'a b' x.go <<<input
says '^input$'
says '^\[-v\]\[a b\]\[x.go\]$'
exits 137 gosub run -O0 echo.go
