# Sourced by the scripts that compare the working tree with the last release.

release=14f5433

# unpack_release FOLDER [PATH...] replaces FOLDER with the release's files, or with only those paths.
unpack_release() {
    local folder=$1
    shift
    rm -rf "$folder"
    mkdir -p "$folder"
    git archive "$release" "$@" | tar -x -C "$folder"
}
