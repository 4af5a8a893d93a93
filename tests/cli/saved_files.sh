#!/bin/bash
# Source files as editors save them: those that are UTF-8 work, and the rest are told why not.
set -euo pipefail

# shellcheck disable=SC2016 # the backquotes are Go's
program='package main

func main() {
	größe := `a
é` // a raw string drops carriage returns
	println(len(größe))
}'

runs() {
    [[ $("$GOSUB" run -O0 "$1" 2>&1) == 4 ]] || { echo "$1 does not print 4" && exit 1; }
}

is_refused() {
    local status=0
    "$GOSUB" check "$1" 2>errors || status=$?
    if ((status != 1)) || [[ $(grep -c "^$1:" errors) != 1 ]] || ! grep -q "$2" errors; then
        echo "$1: want status 1 and one error about $2; got $status and:" && cat errors
        exit 1
    fi
    iconv -f UTF-8 -t UTF-8 errors # the message itself is sound text
}

printf '%s' "$program" >no_last_newline.go
printf '\xEF\xBB\xBF%s\n' "$program" >bom.go
printf '%s\r\n' "${program//$'\n'/$'\r\n'}" >crlf.go
runs no_last_newline.go
runs bom.go
runs crlf.go

for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32; do
    iconv -f UTF-8 -t "$encoding" crlf.go >wide.go
    is_refused wide.go "encoded in ${encoding:0:6}"
done
iconv -f UTF-8 -t WINDOWS-1252 crlf.go >legacy.go
is_refused legacy.go '^legacy.go:4:4: .*legacy encoding'
printf '%s\n\0\0' "$program" >nul.go
is_refused nul.go '^nul.go:8:1: .*NUL'
printf '%s\n\xEF\xBB\xBF' "$program" >second_bom.go
is_refused second_bom.go 'byte order mark'
printf '%s' "${program//$'\n'/$'\r'}" >carriage_returns.go
is_refused carriage_returns.go 'carriage return alone'
: >empty.go
is_refused empty.go 'package clause'
