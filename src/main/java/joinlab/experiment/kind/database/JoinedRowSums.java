package joinlab.experiment.kind.database;

import java.io.OutputStream;
import joinlab.relation.Answer;

/**
 * Takes the answer from a join's CSV as it is written, since a file of it would time the disk. A
 * row is LEFT's key and tag, and then RIGHT's key, tag and payload.
 */
final class JoinedRowSums extends OutputStream {
  private static final int LEFT_TAG = 1;
  private static final int RIGHT_TAG = 3;
  private static final int PAYLOAD = 4;

  private boolean inHeader = true;
  private int field;
  private long leftTag;
  private long rightTag;
  private long rows;
  private long digest;

  @Override
  public void write(int letter) {
    write(new byte[] {(byte) letter}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] text, int from, int length) {
    int end = from + length;
    for (int at = from; at < end; at++) {
      int start = at;
      byte separator = (byte) (field == PAYLOAD || inHeader ? '\n' : ',');
      while (at < end && text[at] != separator) {
        at++;
      }
      if (field == LEFT_TAG) {
        leftTag = withDigits(leftTag, text, start, at);
      } else if (field == RIGHT_TAG) {
        rightTag = withDigits(rightTag, text, start, at);
      } else if (field == PAYLOAD) {
        digest += at - start;
      }
      if (at < end) {
        endField();
      }
    }
  }

  /** As {@link LabTables#answer} defines it. */
  synchronized Answer answer() {
    return new Answer(rows, digest);
  }

  private void endField() {
    if (inHeader) {
      inHeader = false;
    } else if (field++ == PAYLOAD) {
      rows++;
      digest += leftTag * rightTag;
      field = 0;
      leftTag = 0;
      rightTag = 0;
    }
  }

  private static long withDigits(long number, byte[] text, int from, int to) {
    long longer = number;
    for (int at = from; at < to; at++) {
      longer = longer * 10 + text[at] - '0';
    }
    return longer;
  }
}
