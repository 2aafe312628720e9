#!/bin/sh
# Packs a karelc that runs where it is unpacked. Usage: dist.sh BUILD VERSION BUNDLED-PACKAGE...
set -eu
build=$1 version=$2 name=karelc-$2-linux-$(uname -m)
top=$build/$name
shift 2

rm -rf "$top" "$top.tar.xz"
mkdir -p "$top/licences" "$top/source"
strip "$build/karelc" -o "$top/karelc"
cp -R README.md CHANGELOG.md docs examples "$top"

cp LICENSE "$top/licences/karelc"
for package; do
    cp "/usr/share/doc/$package/copyright" "$top/licences/$package"
done
cp "$LIBTCC_SOURCE/COPYING" "$top/licences/libtcc"
cp "$LIBZIP_SOURCE/LICENSE" "$top/licences/libzip"
sh contrib/source.sh "$top/source" "$version"

glibc=$(objdump -T "$top/karelc" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
tar --create --xz --owner=0 --group=0 -C "$build" -f "$top.tar.xz" "$name"
rm -r "$top"
echo "Made $top.tar.xz, which needs glibc ${glibc#GLIBC_} or later"
