package dev.dengon.acceptance.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** What can befall a deployment, and how often it comes in a round of the long run. */
enum Fault {
  KILL_ONE(3),
  KILL_ALL(1),
  PAUSE(3),
  ISOLATE_LEADER(3),
  ONE_WAY(3),
  DROP_CONNECTIONS(3),
  TRUNCATE_FILE(1),
  FLIP_BIT(1),
  FULL_DISK(1),
  CHANGE_MEMBERS(1);

  private final int share;

  Fault(int share) {
    this.share = share;
  }

  /** Deals whole rounds in random order, so that no kind is left to luck. */
  static List<Fault> deal(int count, Random random) {
    List<Fault> faults = new ArrayList<>();
    while (faults.size() < count) {
      List<Fault> round = new ArrayList<>();
      for (Fault fault : values()) {
        round.addAll(Collections.nCopies(fault.share, fault));
      }
      Collections.shuffle(round, random);
      faults.addAll(round);
    }
    return faults.subList(0, count);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
