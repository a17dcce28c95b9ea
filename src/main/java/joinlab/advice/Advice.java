package joinlab.advice;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import joinlab.join.JoinOptions;
import joinlab.join.Strategies;
import joinlab.join.Strategies.Candidate;
import joinlab.workload.TablePair;

/**
 * The facts about two tables, and the strategies for joining them.
 *
 * @param candidates best first, as the cost model ranks them
 * @param measurements one for each candidate, or none
 */
public record Advice(
    TablePair tables,
    KeyCounts counts,
    JoinProfile facts,
    JoinOptions options,
    List<Candidate> candidates,
    List<Measurement> measurements) {
  /** Joins nothing. Whatever the options fix, such as the reducer, stays fixed. */
  public static Advice of(TablePair tables, JoinOptions options) {
    KeyCounts counts = KeyCounts.of(tables, options.type());
    JoinProfile facts = JoinProfile.of(tables, counts);
    List<Candidate> candidates =
        new Strategies(
                tables.left(), tables.right(), options.workers(), Optional.of(facts.counts()))
            .rank(options);
    return new Advice(tables, counts, facts, options, candidates, List.of());
  }

  /** Runs every candidate. Their order, and so the recommendation, stays the model's. */
  public Advice measured() {
    return new Advice(
        tables, counts, facts, options, candidates, CandidateTimer.measure(tables, candidates));
  }

  public Candidate recommended() {
    return candidates.get(0);
  }

  /** The strategies that gave a wrong answer when measured. */
  public List<String> wrong() {
    return IntStream.range(0, measurements.size())
        .filter(i -> !measurements.get(i).right())
        .mapToObj(i -> name(candidates.get(i)))
        .toList();
  }

  /** Such as {@code bloom + equalized}. */
  public static String name(Candidate candidate) {
    return candidate.options().reduce() + " + " + candidate.options().partition();
  }
}
