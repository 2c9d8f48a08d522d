#!/usr/bin/env bash
# Gets the promptflow of this Action's own version: its release if there is one, or else a build from source.
set -euo pipefail

# Cargo then reads this folder's settings, and not those of the change that is being judged.
cd "$(dirname "$0")/../.."
source_folder=$PWD
version=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml | head -n 1)
releases=${RELEASES_URL:-${ACTION_REPOSITORY:+$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases}}
program=promptflow
[[ $RUNNER_OS != Windows ]] || program=promptflow.exe

case "$RUNNER_OS $RUNNER_ARCH" in
  "Linux X64") target=x86_64-unknown-linux-musl ;;
  "Linux ARM64") target=aarch64-unknown-linux-musl ;;
  "macOS X64") target=x86_64-apple-darwin ;;
  "macOS ARM64") target=aarch64-apple-darwin ;;
  "Windows X64" | "Windows ARM64") target=x86_64-pc-windows-msvc ;;
  *) target= ;;
esac
archive=promptflow-$target.tar.gz

fail() {
  echo "::error::$1"
  exit 2
}

download() {
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --max-time 300 \
    --output "$1" -- "${releases%/}/download/v$version/$1"
}

checksum() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

unpack_release() {
  local expected
  expected=$(awk -v name="$archive" '$2 == name { print $1 }' SHA256SUMS)
  [[ $(checksum "$archive") == "$expected" ]] || fail "$archive does not match its checksum, so it is not run."
  tar -xzf "$archive" -C bin "$program"
}

build_from_source() {
  command -v cargo >/dev/null || fail "promptflow $version has no release for this runner. Install Rust to build it."
  echo "No release of promptflow $version could be fetched for this runner, so it is built from source."
  (cd "$source_folder" && cargo install --locked --quiet --path . --root "$folder")
}

# Each copy of the Action has its own folder, which a later step of the job finds filled.
mkdir -p "$RUNNER_TEMP" && cd "$RUNNER_TEMP"
folder=$PWD/promptflow-$(cksum <<<"$source_folder $releases" | cut -d ' ' -f 1)
mkdir -p "$folder/bin" && cd "$folder"
if [[ ! -x bin/$program ]]; then
  if [[ -n $releases && -n $target ]] && download SHA256SUMS && download "$archive"; then
    unpack_release
  else
    build_from_source
  fi
fi
echo "program=$folder/bin/$program" >>"$GITHUB_OUTPUT"
