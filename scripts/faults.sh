#!/bin/sh
# The long run of the fault harness; see docs/testing.md.
#   scripts/faults.sh [--faults N] [--seed S] [--only KIND,...]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/find-jdk.sh
. "$root/scripts/find-jdk.sh"
output=$root/acceptance/target/quick
"$root/build" -q -Dquick -DskipTests -pl acceptance -am package dependency:build-classpath \
  -Dmdep.outputFile=target/quick/classpath >&2
# The nodes start from an archive of classes, which can be made only from jars.
"$JDK/bin/jar" --create --file "$output/harness.jar" -C "$output/test-classes" .
exec "$JDK/bin/java" -Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
  -cp "$(cat "$output/classpath"):$output/harness.jar" \
  dev.dengon.acceptance.faults.FaultsCommand "$@"
