package dev.dengon;

import static java.util.Objects.requireNonNull;

import dev.dengon.value.Freezer;
import dev.dengon.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tuple that {@link Space#exchange} writes, whose fields may come from its inputs' variables.
 *
 * @param fields values and {@link Variable}s
 */
public record Output(List<@Nullable Object> fields, WriteOptions options) {
  /** The value bound to a variable, plus a number unless {@code addend} is null. */
  public record Variable(String name, @Nullable Number addend) {
    public Variable {
      addend = (Number) Freezer.freeze(addend);
    }

    /** Returns this variable plus an integer. The exchange fails on overflow or a non-number. */
    public Variable plus(long amount) {
      return with(amount);
    }

    /** Returns this variable plus a float. */
    public Variable plus(double amount) {
      return with(amount);
    }

    private Variable with(Number amount) {
      return new Variable(name, addend == null ? amount : Values.add(addend, amount));
    }
  }

  public Output(List<@Nullable Object> fields, WriteOptions options) {
    List<@Nullable Object> copy = new ArrayList<>(fields.size());
    for (Object field : fields) {
      copy.add(field instanceof Variable ? field : Freezer.freeze(field));
    }
    this.fields = Collections.<@Nullable Object>unmodifiableList(copy);
    this.options = requireNonNull(options, "options");
  }

  public static Output of(@Nullable Object... fields) {
    return new Output(Arrays.<@Nullable Object>asList(fields), WriteOptions.DEFAULT);
  }

  /** Stands for the value that the inputs bound to this name. */
  public static Variable valueOf(String variable) {
    return new Variable(variable, null);
  }

  public Output with(WriteOptions options) {
    return new Output(fields, options);
  }
}
