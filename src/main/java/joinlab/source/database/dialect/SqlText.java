package joinlab.source.database.dialect;

import java.util.List;

/** A statement or a condition, with the values that it takes. No key ever stands in the text. */
public record SqlText(String sql, List<Object> parameters) {
  public SqlText(String sql) {
    this(sql, List.of());
  }

  public SqlText between(String before, String after) {
    return new SqlText(before + sql + after, parameters);
  }
}
