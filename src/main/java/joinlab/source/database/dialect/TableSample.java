package joinlab.source.database.dialect;

/**
 * A few of a table's rows that the server finds without a scan.
 *
 * @param from the text after FROM
 * @param spread whether they come from all over the table, and not from its start
 */
public record TableSample(String from, boolean spread) {}
