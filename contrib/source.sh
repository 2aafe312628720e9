#!/bin/sh
# Packs karelc's source and libtcc's, to go with a copy of the program. The LGPL asks for all that it takes to link
# karelc with a changed libtcc. Usage: source.sh FOLDER VERSION
set -eu
tar --create --xz --owner=0 --group=0 --exclude=.git --transform "s|^\.|tcc|" -f "$1/tcc.tar.xz" -C "$LIBTCC_SOURCE" .
tar --create --xz --owner=0 --group=0 --exclude=__pycache__ --exclude=node_modules --transform "s|^|karelc-$2/|" \
    -f "$1/karelc-$2.tar.xz" Makefile LICENSE README.md CHANGELOG.md tools compiler runtime include examples docs contrib tests
