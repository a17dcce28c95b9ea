package joinlab.peer;

import java.util.Map;
import joinlab.plugin.Part;
import joinlab.plugin.ResultColumn;
import joinlab.relation.Answer;
import joinlab.relation.BadInputException;
import joinlab.relation.JoinType;
import joinlab.relation.Table;

/** A contender that is not one of JoinLab's strategies. Loading is not timed; running is. */
public interface Peer extends Part {
  /** Puts the tables into its own form. It may keep no statistics but counts, minima and maxima. */
  Loaded load(Table left, Table right, int threads);

  /** False for a bound, whose answer is a checksum and whose time no join can reach. */
  default boolean joins() {
    return true;
  }

  /** What a run must return, given the right answer to the join. */
  default Answer expected(Table left, Table right, Answer joined) {
    return joined;
  }

  /** The two tables in the peer's own form. Nothing else is kept between runs. */
  interface Loaded extends AutoCloseable {
    /** Enumerates the result. A type that it cannot run is a {@code BadInputException}. */
    Answer run(JoinType type);

    /**
     * Writes the inner join on one integer key to a new table in memory, as rows of the key and
     * both tags.
     */
    default StoredJoin materialise() {
      throw new BadInputException("this peer cannot materialise a join");
    }

    /** The last run's values for the peer's {@link Part#columns}. */
    default Map<ResultColumn, Double> measures() {
      return Map.of();
    }

    @Override
    void close();
  }
}
