package joinlab.source.database;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import joinlab.relation.KeyColumn;
import joinlab.source.database.dialect.KeyOperand;

/**
 * How a server tests one key column, so that every row passes which could match or stop the join.
 *
 * @param values what the operand may be in such a row, for each row of the sought keys
 * @param ready those values, where each row has just the one that it holds already
 * @param judged a condition on the rows for which that is true; all others must pass
 */
record ColumnMatch(
    KeyOperand operand,
    IntFunction<List<String>> values,
    Optional<KeyColumn> ready,
    Optional<String> judged) {}
