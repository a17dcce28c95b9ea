package joinlab.source.parquet.cell;

import joinlab.source.parquet.page.Bytes;

/** Appends a value in another form. */
@FunctionalInterface
public interface CellWriter {
  CellWriter COPY = (value, at, length, out) -> out.put(value, at, length);

  /** The value's array has {@link Bytes#SLACK}. */
  void write(byte[] value, int at, int length, Bytes out);
}
