# Sourced by `.ci/platforms`. It lets Cargo link for Windows and run the result under Wine.
#
# Microsoft's libraries cannot be installed from a package, and conda-forge has no Rust for MinGW. So
# programs for the MSVC target are linked against MinGW's import libraries, with `runtime.rs` for the
# rest. That is good enough for tests, but not for a game that is shipped.

windows=x86_64-pc-windows-msvc

set_up_wine() {
    local folder library name
    folder=$(realpath -m "${CARGO_TARGET_DIR:-target}")/wine
    export WINE_LIBRARIES=$folder/libraries WINEPREFIX=$folder/prefix WINEDEBUG=-all
    # Without this, Wine offers to download Mono and Gecko, and adds entries to the desktop's menu.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER=$PWD/.ci/wine/link
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER=wine

    mkdir -p "$WINE_LIBRARIES"
    rustc --edition 2024 --target $windows --crate-type lib --emit obj -O \
        -o "$WINE_LIBRARIES/runtime.obj" .ci/wine/runtime.rs
    [[ ! -e $folder/ready ]] || return 0

    # Rust asks for `user32.lib`, which MinGW calls `libuser32.a`.
    for library in /usr/x86_64-w64-mingw32/lib/lib*.a; do
        name=${library##*/lib}
        ln -sf "$library" "$WINE_LIBRARIES/${name%.a}.lib"
    done
    (
        unset DISPLAY
        wineboot --init
        # Xvfb has no window manager, so Wine gets a desktop of its own.
        wine reg add 'HKCU\Software\Wine\Explorer' /v Desktop /d Tests /f
        wine reg add 'HKCU\Software\Wine\Explorer\Desktops' /v Tests /d 1920x1080 /f
        wineserver -w
    )
    # Rust's library takes its random numbers from this file, which Wine 8 lacks.
    local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $random ]] || .ci/wine/link -dll -noentry -noimplib -out:"$random" \
        -export:ProcessPrng=advapi32.SystemFunction036 "$WINE_LIBRARIES/advapi32.lib"
    touch "$folder/ready"
}
