# Sourced by the scripts that build for another system.

# use_rust_for TARGET... puts a Rust that has these targets first on PATH.
#
# Build machines that cannot reach rustup's server get a second Rust from conda-forge, which all the
# scripts share. WASM_RUST may name the folder of another.
use_rust_for() {
    local target missing=() rust=${XDG_CACHE_HOME:-$HOME/.cache}/runaway/wasm-rust-1.96.0
    PATH=${WASM_RUST:+$WASM_RUST/bin:}$PATH
    for target in "$@"; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || missing+=("$target")
    done
    ((${#missing[@]})) || return 0
    if ! command -v micromamba >/dev/null; then
        rustup target add "${missing[@]}"
        return
    fi
    mkdir -p "${rust%/*}"
    (
        # Two scripts may run side by side.
        flock 9
        for target in "$@"; do
            [[ ! -d $rust/lib/rustlib/$target ]] || continue
            [[ -d $rust ]] && verb=install || verb=create
            micromamba "$verb" -q -y -p "$rust" -c conda-forge rust=1.96.0 "rust-std-$target=1.96.0"
        done
    ) 9>"$rust.lock"
    PATH=$rust/bin:$PATH
}
