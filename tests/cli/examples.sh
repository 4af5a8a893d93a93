#!/bin/bash
# Each example shows what its comment promises, and docs/explain.md quotes real output.
source "$(dirname "$0")/lib.bash"
cd "$(dirname "$0")/../.." || exit

exits 0 gosub run -O0 --trace examples/aliasing.go
says 'an append: +\[10 2 30 4 5\]$'
says 'has grown: \[10 2 30 4 5\] \[-1 2 -1\]$'
exits 0 gosub run -O0 --trace examples/growth.go
says '^squares: len 5000 cap 5120$'
exits 0 gosub run -O0 examples/escape.go
says '^3 7 0 65536 65537 1 2$'
exits 0 gosub run -O0 --trace examples/mapgrowth.go
says 'same-size growth'

# In a console block, each line after a command is a whole line of its output, or "...".
while IFS= read -r line; do
    if [[ $line == '$ gosub '* ]]; then
        read -ra words <<<"${line#'$ '}"
        exits 0 "${words[@]}"
    elif [[ -n $line && $line != '...' && $line != '```'* ]]; then
        holds grep -Fxq -- "$line" "$LOGS/output"
    fi
done < <(sed -En '/^\x60{3}console$/,/^\x60{3}$/p' docs/explain.md)
