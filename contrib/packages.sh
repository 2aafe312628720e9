#!/bin/sh
# The Debian and Ubuntu packages that karelc needs. Usage: packages.sh list|check|install GROUP...
set -eu

group() {
    case $1 in
    build) echo gcc libc6-dev binutils make cmake patch dpkg-dev pkg-config gettext fonts-dejavu-core \
        libsdl2-dev libutf8proc-dev libjansson-dev libstb-dev libgif-dev zlib1g-dev \
        libxlsxwriter-dev ;;
    test) echo clang libclang-rt-dev gdb strace vim neovim man-db locales xvfb xdotool libcmocka-dev \
        python3-pytest python3-pytest-xdist python3-pil python3-selenium ;;
    bench) echo python3-pytest python3-pil python3-selenium hyperfine time xvfb xdotool ;;
    lint) echo clang-format clang-tidy black mypy python3-typeshed python3-pytest node-typescript ;;
    windows) echo g++-mingw-w64-x86-64-win32 make cmake ninja-build dpkg-dev gettext fonts-dejavu-core pandoc zip ;;
    # Without the preloader, one start in some thousands fails, when the heap lies where Wine must map a page.
    wine) echo wine wine64 wine64-preloader xvfb xdotool python3-pytest python3-pytest-xdist python3-pil python3-selenium ;;
    web) echo emscripten esbuild libdeflate-tools python3-fonttools make cmake patch dpkg-dev gettext fonts-dejavu-core ;;
    browser) echo chromium chromium-driver python3-pytest python3-pytest-xdist python3-pil python3-selenium ;;
    vscode) echo npm ;;
    release) echo chromium firefox-esr webkit2gtk-driver ;;
    deb) echo build-essential debhelper git lintian ;;
    esac
}

action=$1
shift
packages=$(for name; do group "$name"; done | tr ' ' '\n' | sort -u)
if [ "$action" = list ]; then
    echo $packages
    exit
fi

# On other systems, the compiler's own messages say what is missing.
command -v dpkg-query >/dev/null || exit 0
installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' $packages 2>/dev/null | sed -n 's/ installed$//p')
missing=$(echo $(echo "$packages" | grep -vxF "$installed" || true))
[ -n "$missing" ] || exit 0

if [ "$action" = check ]; then
    echo "These packages are missing: $missing" >&2
    echo "'make demo' installs them." >&2
    exit
fi
echo "Installing: $missing"
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update
# Before Debian 12 and Ubuntu 24.04, clang's runtime had no package of its own.
apt-cache show libclang-rt-dev >/dev/null 2>&1 || missing=$(echo "$missing" | sed 's/libclang-rt-dev//')
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
