# Sourced by ./build and ./dengon. Sets JDK to the home of a JDK 25, or exits saying how to get one.

is_jdk_25() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS= read -r line; do
    case $line in 'JAVA_VERSION="25"' | 'JAVA_VERSION="25'[.+-]*) return 0 ;; esac
  done <"$1/release"
  return 1
}

find_jdk() {
  for JDK in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    is_jdk_25 "$JDK" && return
  done
  JDK=$(command -v javac) && JDK=$(readlink -f "$JDK") && JDK=${JDK%/bin/javac} &&
    is_jdk_25 "$JDK" && return
  cat >&2 <<'TEXT'
Dengon needs a JDK 25, and none was found. Install one, or set JAVA_HOME to one:
  Debian 13, Ubuntu   sudo apt install openjdk-25-jdk-headless
  macOS               brew install --cask temurin@25
  anywhere            https://adoptium.net/temurin/releases/?version=25
TEXT
  exit 3
}

find_jdk
