#!/bin/sh
# net/http and crypto/tls serve and fetch over loopback.
set -eu

"$GOSUB" run -O0 "$(dirname "$0")/server/main.go" >answers
printf 'HTTP/1.1 800\nHTTP/2.0 800\n' | diff - answers
