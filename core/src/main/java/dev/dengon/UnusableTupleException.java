package dev.dengon;

import java.util.List;

/** A tuple matched a typed template but could not be made into the record. */
public final class UnusableTupleException extends DengonException {
  private final List<Tuple> tuples;

  UnusableTupleException(IllegalArgumentException cause, List<Tuple> tuples) {
    super(String.valueOf(cause.getMessage()), cause);
    this.tuples = tuples;
  }

  /** Returns every tuple that the call read or took, so that none is lost. */
  public List<Tuple> tuples() {
    return tuples;
  }
}
