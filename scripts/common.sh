# shellcheck shell=bash
# What the other scripts share. They source it. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

program_packages=(g++ cmake ninja-build pkgconf qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins libgl-dev libgl1-mesa-dri
    libglm-dev libassimp-dev libgdal-dev libgeos-dev libopenexr-dev libmeshoptimizer-dev libtbb-dev libfast-float-dev
    libicu-dev libjpeg-dev libpng-dev libminizip-dev libqhull-dev libsqlite3-dev zlib1g-dev fonts-dejavu-core)
display_packages=(xvfb xauth)
test_packages=(assimp-testmodels ffmpeg glslang-tools locales)
bench_packages=(libbenchmark-dev libbullet-dev libembree-dev)
lint_packages=(clang-format-19 clang-tidy-19 python3)

# Lists the installed packages, and the names that they provide: one release's package may be a virtual name in the next.
installed_names() {
    dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr -s ', ' '\n'
}

# Installs those of the Debian packages named that are missing. Elsewhere it lists them, and lets the build try.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. If the build fails, install your system's equivalents of: $*" >&2
        return
    fi

    local -a missing=() as_root=()
    local -r installed=$(installed_names)
    local package
    for package in "$@"; do
        grep --quiet --line-regexp --fixed-strings "$package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update >&2 </dev/null || echo "Trying with the package lists as they are." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# LASzip, which decodes LAZ, comes from apt where that has it, and else from conda-forge. Without it the build goes on.
install_laszip() {
    local -r folder=$root/.cache/laszip header=include/laszip/laszip_api.h
    [[ ! -f /usr/$header && ! -f /usr/local/$header && ! -f $folder/$header ]] || return 0

    if apt-cache show liblaszip-dev 2>/dev/null | grep '^Version:' >/dev/null && install_packages liblaszip-dev; then
        return
    fi

    local installer
    for installer in micromamba mamba conda; do
        command -v "$installer" >/dev/null || continue
        echo "Installing LASzip from conda-forge into $folder" >&2
        if "$installer" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
            'laszip>=3.4' >&2 </dev/null; then
            return
        fi
        rm -rf "$folder"
    done
    echo "There is no LASzip, so LAS files will open but LAZ will not." \
        "To add it, install liblaszip-dev or put micromamba on the path, and run this again." >&2
}

# build PRESET FOLDER [TARGET...] configures if need be, and builds what is out of date.
build() {
    local -r preset=$1 folder=$root/$2
    shift 2
    if [[ ! -f $folder/build.ninja ]]; then
        cmake -S "$root" --preset "$preset" >&2
    fi
    # The compiler allocates without pause, and runs a twentieth faster if glibc keeps memory at hand for it. It takes
    # up to 2.4 GB, so one more of it than there are cores, as Ninja would start, only slows the rest.
    GLIBC_TUNABLES=glibc.malloc.tcache_count=65535:glibc.malloc.top_pad=67108864:glibc.malloc.hugetlb=1 \
        cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}" >&2
}

# Runs a command on an X display of its own, where there is Xvfb.
on_own_display() {
    if command -v xvfb-run >/dev/null; then
        env -u WAYLAND_DISPLAY QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24 -noreset' "$@"
    else
        "$@"
    fi
}
