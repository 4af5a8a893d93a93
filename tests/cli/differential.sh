#!/bin/bash
# A quick batch of generated programs behaves as under gc.
source "$(dirname "$0")/lib.bash"

go=$(gosub env GOROOT)/bin/go
exits 0 "$go" run -C "$(dirname "$0")/../differential" . -go "$go" -gosub "$GOSUB" -count 50
says '^50 passed, 0 failed$'
