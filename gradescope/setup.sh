#!/bin/sh
# Gradescope runs this once, as root, to make its image. It installs the toolchains that are
# missing. Remove those that your class does not use.
set -eu

set --
command -v python3 >/dev/null || set -- "$@" python3
command -v javac >/dev/null || set -- "$@" openjdk-17-jdk-headless
command -v c++ >/dev/null || set -- "$@" g++
command -v node >/dev/null || set -- "$@" nodejs
if [ $# -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
fi

# A checker that cannot start should fail now, and not at the first submission.
checker=${AUTOGRADER:-/autograder}/source/pencil-check
chmod +x "$checker"
"$checker" --version
