package dev.dengon.examples;

import static dev.dengon.Match.bind;
import static java.util.Objects.requireNonNull;

import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A cap on each tenant's running jobs. A job is claimed together with one of its tenant's tokens,
 * so a tenant at its cap ties up no worker, and a worker that died would return both.
 */
final class TenantCap {
  private static final int JOBS_EACH = 12;

  private record Tenant(String name, int cap, Occupancy running) {}

  private TenantCap() {}

  static void run(Space space, Report report) throws InterruptedException {
    Map<String, Tenant> tenants = new TreeMap<>();
    for (var cap : Map.of("free", 1, "team", 2, "enterprise", 4).entrySet()) {
      String name = cap.getKey();
      tenants.put(name, new Tenant(name, cap.getValue(), new Occupancy()));
      space.writeAll(Collections.nCopies(cap.getValue(), Tuple.of("token", name)));
      space.writeAll(Collections.nCopies(JOBS_EACH, Tuple.of("job", name)));
    }

    List<Input> jobAndToken =
        List.of(
            Input.take(Template.of("job", bind("tenant"))),
            Input.take(Template.of("token", bind("tenant"))));
    Workers.Handler handler =
        job -> {
          Tenant tenant = requireNonNull(tenants.get(job.get("tenant", String.class)));
          tenant.running().use(Duration.ofMillis(10));
          job.write(Tuple.of("done", tenant.name()));
          job.write(Tuple.of("token", tenant.name()));
        };
    try (var _ =
        Workers.start(space, jobAndToken, WorkerOptions.DEFAULT.withConcurrency(8), handler)) {
      for (int i = 0; i < JOBS_EACH * tenants.size(); i++) {
        space.take(Template.of("done", String.class));
      }
    }

    for (Tenant tenant : tenants.values()) {
      int peak = tenant.running().peak();
      long tokens = space.count(Template.of("token", tenant.name()));
      report.say(tenant.name() + " ran " + JOBS_EACH + " jobs, up to " + peak + " at once");
      report.check(
          "within its cap of " + tenant.cap() + ", with its tokens back",
          peak <= tenant.cap() && tokens == tenant.cap());
    }
  }
}
