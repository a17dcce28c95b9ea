package joinlab.source.parquet.page;

/** Why a file cannot be read, in words for its user. Whoever catches it adds the file's name. */
public final class ParquetFault extends RuntimeException {
  public ParquetFault(String reason) {
    super(reason);
  }

  public static void require(boolean holds, String reason) {
    if (!holds) {
      throw new ParquetFault(reason);
    }
  }
}
