#!/bin/bash
# Writes the relocatable archive and the Debian package. Run from the checkout's root.
#
#     packaging/dist.sh BUILD OUTPUT_FOLDER
set -euo pipefail
source "$(dirname "$0")/layout.bash"
umask 022

readonly build=$1 output=$2
read -r _ _ version _ < <("$build/$EXECUTABLE" version)
readonly name=gosub-$version-linux-amd64
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

write_archive() {
    tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner \
        --mtime="@$SOURCE_DATE_EPOCH" -czf "$output/$name.tar.gz" "$name"
    echo "wrote $output/$name.tar.gz"
}

# The packages of the shared libraries that gosub loads. dpkg-shlibdeps wants a debian/ folder.
library_dependencies() {
    mkdir "$stage/debian"
    touch "$stage/debian/control"
    (cd "$stage" && dpkg-shlibdeps -O "$1") | sed 's/^shlibs:Depends=//'
}

# Debian has places of its own for a few files.
follow_debian_policy() {
    gzip -9n "$1/$MAN_PAGE"
    mv "$1/$DOCUMENTS/LICENSE" "$1/$DOCUMENTS/copyright"
    mv "$1/share/zsh/site-functions" "$1/share/zsh/vendor-completions"
}

write_package() {
    local root=$stage/package package=$output/gosub_${version}_amd64.deb depends size
    mkdir -p "$root/DEBIAN"
    mv "$stage/$name" "$root/usr"
    follow_debian_policy "$root/usr"
    depends="$(library_dependencies "$root/usr/$EXECUTABLE"), lld-22"
    size=$(du -sk --apparent-size "$root/usr" | cut -f1)
    sed "s/@VERSION@/$version/; s/@SIZE@/$size/; s/@DEPENDS@/$depends/" \
        packaging/control.in >"$root/DEBIAN/control"
    dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >/dev/null
    echo "wrote $package"
}

mkdir -p "$output"
rm -f "$output"/gosub-*.tar.gz "$output"/gosub_*.deb
packaging/install.sh "$build" "$stage/$name" >/dev/null
strip "$stage/$name/$EXECUTABLE"
cp /usr/share/doc/llvm-22-dev/copyright "$stage/$name/$DOCUMENTS/notices/llvm.txt"
write_archive
write_package
