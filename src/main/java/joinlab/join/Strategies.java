package joinlab.join;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import joinlab.cluster.Workers;
import joinlab.cost.Calibration;
import joinlab.cost.JoinCounts;
import joinlab.cost.JoinStatistics;
import joinlab.cost.JoinSurvey;
import joinlab.cost.Prediction;
import joinlab.cost.Ranking;
import joinlab.join.JoinOptions.Placement;
import joinlab.relation.Table;

/** The cost model's verdict on two tables, from thorough statistics and without joining them. */
public final class Strategies {
  /** Options that leave nothing to {@code auto}, and what the model expects of them. */
  public record Candidate(JoinOptions options, Prediction prediction) {}

  private final JoinStatistics facts;
  private final int leftRows;
  private final int rightRows;

  /** Surveys the tables once, for any number of questions about so many workers. */
  public Strategies(Table left, Table right, int workers) {
    this(left, right, workers, Optional.empty());
  }

  public Strategies(Table left, Table right, int workers, Optional<JoinCounts> known) {
    try (Workers threads =
        new Workers(Collections.nCopies(Math.min(workers, Workers.CORES), 1.0))) {
      facts = JoinSurvey.thorough(threads, left, right, workers, known);
    }
    leftRows = left.rows();
    rightRows = right.rows();
  }

  /** The strategies that the options allow, best first, each reducer at its best settings. */
  public static List<Candidate> rank(Table left, Table right, JoinOptions options) {
    return new Strategies(left, right, options.workers()).rank(options);
  }

  public List<Candidate> rank(JoinOptions options) {
    Ranking ranking =
        new Ranking(options.request(), Calibration.forRows((long) leftRows + rightRows));
    List<Ranking.Entry> all =
        options.placement() == Placement.SITES
            ? ranking.atSites(facts, options.resultAt())
            : ranking.spread(facts, options.type().reducedSide(leftRows, rightRows));
    Set<List<String>> seen = new HashSet<>();
    return all.stream()
        .filter(
            entry ->
                seen.add(
                    List.of(
                        entry.strategy().reducer().reducer().name(),
                        entry.strategy().partitioner().name())))
        .map(entry -> new Candidate(options.with(entry.strategy()), entry.prediction()))
        .toList();
  }
}
