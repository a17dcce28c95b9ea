package joinlab.cost;

/**
 * What a survey learns from every row, and not from a sample.
 *
 * @param leftKeys LEFT's distinct keys
 * @param leftMatched LEFT's rows that have a partner
 */
public record JoinCounts(long leftKeys, long rightKeys, long leftMatched, long rightMatched) {}
