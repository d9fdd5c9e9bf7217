#!/bin/sh
# Used by ./dengon. Prints the directory of an up-to-date build of a module (cli or benchmarks),
# and makes one first if need be.
#
# A build is a directory of jars under target/launcher that never changes once MODULE.current names
# it, so a rebuild cannot disturb a JVM that runs from an older one.
set -eu
module=$1
root=${0%/scripts/*}
builds=$root/target/launcher
lock=$builds/lock
cd "$root"
# shellcheck source=scripts/find-jdk.sh
. "$root/scripts/find-jdk.sh"

# Lists what has changed since a build began. Directories count, since they tell of deleted files.
changes_since() {
  stamp=$1/began
  set -- pom.xml scripts/jvm.options "$JDK/release"
  for pom in */pom.xml */*/pom.xml; do
    case ${pom%/pom.xml} in
    acceptance) continue ;;
    benchmarks) [ "$module" = benchmarks ] || continue ;;
    esac
    [ ! -d "${pom%pom.xml}src/main" ] || set -- "$@" "$pom" "${pom%pom.xml}src/main"
  done
  find "$@" -newer "$stamp" \( -type d -print -o -name '.*' -o -exec cksum {} + \)
}

# Sets $build, and succeeds if it is up to date. Files dated in the future always look changed, so
# they count only if they differ from what the build noted.
is_fresh() {
  build=
  [ -f "$builds/$module.current" ] && read -r name <"$builds/$module.current" || return 1
  build=$builds/$name
  [ -f "$build/java" ] && IFS= read -r java <"$build/java" && [ "$java" = "$JDK/bin/java" ] &&
    [ "$(changes_since "$build")" = "$(cat "$build/future")" ]
}

# The lock is a link to its holder's process id. A second lock lets only one waiter at a time break
# that of a holder that was killed.
take_lock() {
  waited=
  until ln -s $$ "$lock" 2>/dev/null; do
    if holder=$(readlink "$lock") && ! kill -0 "$holder" 2>/dev/null &&
      mkdir "$lock.$holder" 2>/dev/null; then
      [ "$(readlink "$lock")" != "$holder" ] || rm -f "$lock"
      rmdir "$lock.$holder"
    else
      [ -n "$waited" ] || echo "Waiting for another build of Dengon ($lock)..." >&2
      waited=yes
      sleep 1
    fi
  done
  unfinished=
  trap 'rm -rf "$lock" ${unfinished:+"$unfinished"}' EXIT
  trap 'exit 130' HUP INT TERM
}

compile() {
  output=$module/target/quick
  rm -rf "${output:?}/lib" "$output"/*.jar
  set -- -q -Dquick -Dmaven.test.skip -pl "$module" -am package
  [ "$module" != benchmarks ] || set -- -Pbenchmarks "$@"
  if ! LC_ALL=C.UTF-8 ./build "$@" >"$builds/build.log" 2>&1; then
    cat "$builds/build.log" >&2
    echo "dengon: the build failed" >&2
    exit 3
  fi
  cp "$output"/dengon-"$module"-*.jar "$output"/lib/*.jar "$build"
}

# Records a run of the common commands, for the JVM to start from. Without it they are only slower.
record_start() {
  jars=
  for jar in "$build"/*.jar; do jars=${jars:+$jars:}$jar; done
  (cd "$build" && LC_ALL=C.UTF-8 "$JDK/bin/java" "@$root/scripts/jvm.options" \
    -XX:AOTCacheOutput=start.aot -cp "$jars" dev.dengon.cli.Rehearsal) \
    >>"$builds/build.log" 2>&1 || rm -f "$build/start.aot"
}

# A replaced build loses its large cache at once, and its jars after a week.
retire() {
  if [ -d "$1" ]; then
    rm -f "$1/start.aot"
    : >"$1/replaced"
  fi
  find "$builds" -name replaced -mtime +7 | while IFS= read -r mark; do rm -rf "${mark%/*}"; done
}

make_build() {
  echo "Building Dengon ($module)..." >&2
  old=$build
  build=$(mktemp -d "$builds/$module.XXXXXX")
  unfinished=$build
  chmod 755 "$build"
  : >"$build/began"
  changes_since "$build" >"$build/future"
  compile
  [ "$module" != cli ] || record_start
  printf '%s\n' "$JDK/bin/java" >"$build/java"
  printf '%s\n' "${build##*/}" >"$builds/$module.next"
  unfinished=
  mv "$builds/$module.next" "$builds/$module.current"
  retire "$old"
}

if ! is_fresh; then
  if ! mkdir -p "$builds" || [ ! -w "$builds" ]; then
    echo "dengon: a build is needed, but $builds cannot be written" >&2
    exit 3
  fi
  take_lock
  # Standard input belongs to the command.
  is_fresh || make_build </dev/null
fi
printf '%s\n' "$build"
