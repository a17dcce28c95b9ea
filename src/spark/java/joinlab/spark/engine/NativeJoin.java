package joinlab.spark.engine;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import joinlab.engine.KeyFacts;
import joinlab.engine.SparkPeer;
import joinlab.engine.SparkRemedies;
import joinlab.join.JoinOptions;
import joinlab.relation.JoinType;
import joinlab.relation.Side;
import joinlab.spark.SparkJoin;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark's own join, set up as one of its contenders. */
final class NativeJoin {
  private static final String FILTER_MARK = "might_contain";
  private static final String SKEW_MARK = "skew=true";

  private final SparkPeer peer;
  private final JoinType type;
  private final Side built;
  private final SparkRemedies remedies;
  private final Map<String, String> settings = new TreeMap<>();
  private final List<String> wanted = new ArrayList<>();

  NativeJoin(SparkPeer peer, JoinOptions options, KeyFacts facts) {
    this.peer = peer;
    type = options.type();
    remedies = SparkRemedies.of(facts, options);
    if (options.given().containsKey("workers")) {
      settings.put("spark.sql.shuffle.partitions", Integer.toString(options.workers()));
    }
    if (peer == SparkPeer.SPARK_TUNED || peer == SparkPeer.SPARK_TUNED_HASH) {
      settings.putAll(remedies.shuffling(Map.of()));
      adopt(remedies.filter(), FILTER_MARK);
      adopt(remedies.skew(), SKEW_MARK);
    }
    double leftBytes = joinedBytes(facts, Side.LEFT);
    double rightBytes = joinedBytes(facts, Side.RIGHT);
    // After a shuffle, Spark too can build on the preserved side of an outer join.
    built =
        peer != SparkPeer.SPARK_BROADCAST && type.emitsPairs()
            ? type.buildSide(leftBytes, rightBytes)
            : type.untrackedSide(leftBytes, rightBytes);
  }

  Dataset<Row> join(Dataset<Row> left, Dataset<Row> right, List<String> keys) {
    Column equal =
        keys.stream()
            .map(key -> col("l." + key).equalTo(col("r." + key)))
            .reduce(Column::and)
            .orElseThrow();
    return prepared(left, Side.LEFT)
        .as("l")
        .join(prepared(right, Side.RIGHT).as("r"), equal, SparkJoin.typeName(type));
  }

  <T> T configured(SparkSession spark, Supplier<T> query) {
    Map<String, String> before = new HashMap<>();
    settings.keySet().forEach(name -> before.put(name, spark.conf().get(name)));
    settings.forEach((name, value) -> spark.conf().set(name, value));
    try {
      return query.get();
    } finally {
      before.forEach((name, value) -> spark.conf().set(name, value));
    }
  }

  /** The join operator that ran, the remedies that fired, and any that was tuned for in vain. */
  String describe(ExecutedPlan executed) {
    List<String> words = new ArrayList<>(List.of(executed.joinName()));
    for (String mark : List.of(FILTER_MARK, SKEW_MARK)) {
      if (executed.shows(mark) || wanted.contains(mark)) {
        words.add(executed.shows(mark) ? mark : "although tuned for it, no " + mark);
      }
    }
    return String.join("; ", words);
  }

  private void adopt(SparkRemedies.Remedy remedy, String mark) {
    settings.putAll(remedy.settings());
    if (!remedy.settings().isEmpty()) {
      wanted.add(mark);
    }
  }

  private double joinedBytes(KeyFacts facts, Side side) {
    KeyFacts.Counts table = facts.table(side);
    boolean filtered = wanted.contains(FILTER_MARK) && side != remedies.creationSide();
    return table.bytes() * (filtered ? (double) table.matchedRows() / table.rows() : 1);
  }

  private Dataset<Row> prepared(Dataset<Row> table, Side side) {
    // The condition holds for every row, but Spark takes any comparison to be selective.
    Dataset<Row> input =
        wanted.contains(FILTER_MARK) && side == remedies.creationSide()
            ? table.where(col(TableRows.TAG).geq(0))
            : table;
    return switch (peer) {
      case SPARK_BROADCAST -> side == built ? input.hint("broadcast") : input;
      case SPARK_HASH, SPARK_TUNED_HASH -> side == built ? input.hint("shuffle_hash") : input;
      case SPARK_DEFAULT, SPARK_TUNED -> input;
    };
  }
}
