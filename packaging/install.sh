#!/bin/bash
# Copies a build under a prefix, replacing any earlier installation. Run from the checkout's root.
#
#     packaging/install.sh BUILD PREFIX [GOROOT_RECORD]
set -euo pipefail
source "$(dirname "$0")/layout.bash"
umask 022

readonly build=$1 prefix=$2 record=${3:-}

install_data() {
    install -D -m 644 -- "$1" "$prefix/$2"
}

install_library() {
    mkdir -p -- "$prefix/$LIBRARY"
    cp -RL -- "$build/$LIBRARY/." "$prefix/$LIBRARY"
    rm -f -- "$prefix/$LIBRARY/goroot"
    [[ -z $record ]] || install_data "$record" $LIBRARY/goroot
    chmod -R u=rwX,go=rX -- "$prefix/$LIBRARY"
}

install_documents() {
    local document
    for document in LICENSE *.md docs/*; do
        install_data "$document" "$DOCUMENTS/$document"
    done
    for document in packaging/notices/*; do
        install_data "$document" "$DOCUMENTS/${document#packaging/}"
    done
    mkdir -p -- "$(dirname "$prefix/$MAN_PAGE")"
    packaging/man_page.sh "$build/$EXECUTABLE" >"$prefix/$MAN_PAGE"
}

packaging/uninstall.sh "$prefix"
install -D -- "$build/$EXECUTABLE" "$prefix/$EXECUTABLE"
install_library
install_documents
install_data packaging/completion.bash $BASH_COMPLETION_FILE
install_data packaging/completion.zsh $ZSH_COMPLETION_FILE
echo "installed $prefix/$EXECUTABLE"
