# shellcheck shell=bash
# Puts on the PATH a Rust that compiles for the targets in the array `targets`. The other scripts
# read this in, from the top folder. It needs micromamba, since it takes all from conda-forge.

# The newest for which conda-forge has every target.
version=1.94.0
tools=$PWD/target/packaging

command -v micromamba >/dev/null || {
    echo "This needs micromamba on the PATH." >&2
    exit 1
}
wanted=("rust=$version" "rust-std-x86_64-unknown-linux-gnu=$version")
is_installed=true
for target in "${targets[@]:?}"; do
    wanted+=("rust-std-$target=$version")
    [ -d "$tools/rust/lib/rustlib/$target" ] || is_installed=false
done
# Its dependencies are a second C compiler, which we do not need.
$is_installed ||
    micromamba create --quiet --yes --no-deps --channel conda-forge --prefix "$tools/rust" "${wanted[@]}"
export PATH=$tools/rust/bin:$tools/rust/lib/rustlib/x86_64-unknown-linux-gnu/bin:$PATH
export CARGO_TARGET_DIR=$tools/build

# tree-sitter is written in C, which MinGW compiles for Windows.
ln -sf "$(command -v llvm-ar)" "$tools/llvm-lib"
export CC_x86_64_pc_windows_msvc=x86_64-w64-mingw32-gcc AR_x86_64_pc_windows_msvc=$tools/llvm-lib
export CFLAGS_x86_64_pc_windows_msvc=-D_UCRT CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER=$PWD/packaging/lld-link
