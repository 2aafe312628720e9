#!/bin/sh
# Packs what a teacher unzips. Usage: zip.sh BUILD LIBRARIES VERSION
set -eu
build=$1 libraries=$2 name=karelc-$3-windows
top=$build/$name

rm -rf "$top" "$top.zip"
mkdir -p "$top/licences" "$top/source"
x86_64-w64-mingw32-strip "$build/karelc.exe" -o "$top/karelc.exe"
cp -R README.md CHANGELOG.md docs examples "$top"

# A school's PC has a browser, but nothing that shows Markdown. The exercises keep theirs, for teachers to edit.
find "$top" -name '*.md' | while read -r page; do
    pandoc --from gfm --standalone --lua-filter contrib/windows/manual.lua "$page" -o "${page%.md}.html"
done
rm "$top"/*.md "$top"/docs/*.md

cp LICENSE "$top/licences/karelc.txt"
cp contrib/windows/licences.txt "$top/licences/README.txt"
cp "$libraries/source/tcc/COPYING" "$top/licences/LGPL-2.1.txt"
for library in tcc libsdl2 utf8proc jansson libstb giflib zlib libxlsxwriter; do
    cp "$libraries/source/$library/debian/copyright" "$top/licences/$library.txt"
done
cp /usr/share/doc/fonts-dejavu-core/copyright "$top/licences/dejavu.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$top/licences/mingw-w64.txt"

# The LGPL asks for libtcc's source, and for all that it takes to link karelc.exe with a changed libtcc.
cp "$libraries"/packages/tcc/* "$top/source"
tar --create --xz --owner=0 --group=0 --exclude=__pycache__ --transform "s|^|karelc-$3/|" -f "$top/source/karelc-$3.tar.xz" \
    Makefile LICENSE README.md CHANGELOG.md compiler runtime include examples docs contrib tests

(cd "$build" && zip -q -r -X "$name.zip" "$name")
rm -r "$top"
echo "Made $build/karelc.exe and $top.zip"
