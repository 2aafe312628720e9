#!/bin/sh
# Packs what a teacher unzips. Usage: zip.sh BUILD LIBRARIES VERSION FOLDER_OF_KARELC_HTML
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

cp "$4/karelc.html" "$top"
cp "$4/web/licences.txt" "$top/licences/browser.txt"
cp LICENSE "$top/licences/karelc.txt"
cp contrib/windows/licences.txt "$top/licences/README.txt"
cp "$LIBTCC_SOURCE/COPYING" "$top/licences/LGPL-2.1.txt"
cp "$LIBZIP_SOURCE/LICENSE" "$top/licences/libzip.txt"
for library in libsdl2 utf8proc jansson libstb giflib zlib libxlsxwriter; do
    cp "$libraries/source/$library/debian/copyright" "$top/licences/$library.txt"
done
cp /usr/share/doc/fonts-dejavu-core/copyright "$top/licences/dejavu.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$top/licences/mingw-w64.txt"

sh contrib/source.sh "$top/source" "$3"

(cd "$build" && zip -q -r -X "$name.zip" "$name")
rm -r "$top"
echo "Made $build/karelc.exe and $top.zip"
