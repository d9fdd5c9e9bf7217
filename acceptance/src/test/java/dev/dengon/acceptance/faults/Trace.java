package dev.dengon.acceptance.faults;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process's reads, writes and syncs, as strace saw them. */
final class Trace {
  /** A system call on a file or socket, from the line where it began to that where it returned. */
  record Call(String name, String file, String text, int start, int end) {
    boolean is(String kind) {
      return name.contains(kind);
    }

    boolean has(String data) {
      return text.contains(data);
    }
  }

  private static final Pattern BEGUN = Pattern.compile("(\\d+) +(\\w+)\\(\\d+<(.*?)>([,) ].*)");
  private static final Pattern RESUMED = Pattern.compile("(\\d+) +<\\.\\.\\. \\w+ resumed>(.*)");

  private final List<Call> calls = new ArrayList<>();

  /** Each sync is made slow, so that a reply which did not wait for it would overtake it. */
  static List<String> command(Path output) {
    return List.of(
        "strace",
        "--follow-forks",
        "--seccomp-bpf",
        "--decode-fds=path,socket",
        "--string-limit=512",
        "--trace=read,write,writev,pwrite64,fsync,fdatasync",
        "--inject=fsync,fdatasync:delay_enter=10ms",
        "--output=" + output);
  }

  Trace(List<String> lines) {
    Map<String, Call> latestOfThread = new HashMap<>();
    for (int at = 0; at < lines.size(); at++) {
      Matcher begun = BEGUN.matcher(lines.get(at));
      Matcher resumed = RESUMED.matcher(lines.get(at));
      if (begun.matches()) {
        Call call = new Call(begun.group(2), begun.group(3), begun.group(4), at, at);
        if (call.text().endsWith("<unfinished ...>")) {
          latestOfThread.put(begun.group(1), call);
        } else {
          calls.add(call);
        }
      } else if (resumed.matches() && latestOfThread.containsKey(resumed.group(1))) {
        Call call = latestOfThread.remove(resumed.group(1));
        calls.add(
            new Call(call.name(), call.file(), call.text() + resumed.group(2), call.start(), at));
      }
    }
    calls.sort(Comparator.comparingInt(Call::start));
  }

  Optional<Call> first(int afterLine, Predicate<Call> wanted) {
    return calls.stream().filter(call -> call.start() > afterLine).filter(wanted).findFirst();
  }
}
