#!/bin/bash
# //go:embed.
source "$(dirname "$0")/lib.bash"

write go.mod 'module m' 'go 1.26'
printf one >'a file.txt'
for name in b.txt sub/c.txt sub.txt .hidden _draft; do write "data/$name" "$name"; done
write main.go 'package main' 'import ("embed"; "io/fs")' \
    '//go:embed "a file.txt"' 'var text string' \
    '//go:embed data/sub/*.txt' 'var bytes []byte' \
    '//go:embed data' 'var plain embed.FS' \
    '//go:embed all:data' 'var all embed.FS' \
    'func count(files fs.FS) (n int) {' \
    'fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, _ error) error {' \
    'if _, err := fs.ReadFile(files, path); err == nil { n++ }; return nil }); return }' \
    'func main() { print(text, " ", count(plain), " ", count(all), " ", string(bytes)) }'
prints 'one 3 5 sub/c.txt' gosub run -O0 .
printf two >'a file.txt'
write data/new.txt new
prints 'two 4 6 sub/c.txt' gosub run -O0 .
refuses 2 'over the source file' gosub build -o data/b.txt

embedding() { write main.go 'package main' 'import _ "embed"' "//go:embed $1" 'var s string' 'func main() {}'; }
embedding none
refuses 1 '^main.go:3:.*pattern none: no matching files' gosub check
embedding ../up
refuses 1 'invalid pattern syntax' gosub check
ln -s go.mod link
embedding link
refuses 1 'not a regular file' gosub check
embedding 'data/*.txt'
refuses 1 'multiple files for type string' gosub build -O0
