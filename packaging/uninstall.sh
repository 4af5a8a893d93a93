#!/bin/bash
# Removes an installation. The folders that it shares with other software stay.
#
#     packaging/uninstall.sh PREFIX
set -euo pipefail
source "$(dirname "$0")/layout.bash"

for path in $EXECUTABLE $LIBRARY $DOCUMENTS $MAN_PAGE $BASH_COMPLETION_FILE $ZSH_COMPLETION_FILE; do
    rm -rf -- "$1/${path:?}"
done
