package joinlab.source.database.dialect;

/** What a server's planner expects of a table, without reading it. */
public record TableEstimate(long rows, long bytes) {}
