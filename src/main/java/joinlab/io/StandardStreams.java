package joinlab.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Paths that stand for a stream and not for a stored file: {@code -}, descriptors and pipes. */
public final class StandardStreams {
  /** Standard input where it is read, and standard output where it is written. */
  public static final Path DASH = Path.of("-");

  private static final Pattern DESCRIPTOR =
      Pattern.compile("(/dev|/proc/\\d+(/task/\\d+)?)/fd/\\d+");

  /** As many as Linux follows. */
  private static final int MAX_LINKS = 40;

  private StandardStreams() {}

  /** Opens a file, a pipe or {@code -}. */
  public static InputStream read(Path file) throws IOException {
    return file.equals(DASH)
        ? CloseShieldInputStream.wrap(System.in)
        : new FileInputStream(file.toFile());
  }

  /** Whether an input can be read only once. */
  public static boolean isPipe(Path input) {
    return input.equals(DASH) || isSpecial(input);
  }

  public static boolean isStandardOutput(Path output) throws IOException {
    return output.equals(DASH) || isDescriptor(target(output), "1");
  }

  /** Whether an output must be written in place, since a rename would put a file in its stead. */
  public static boolean isStream(Path output) throws IOException {
    return isPipe(output) || isDescriptor(target(output));
  }

  /** Opens a stream so that it goes on after what was written before. */
  static OutputStream append(Path output) throws IOException {
    Path target = target(output);
    if (isStandardOutput(output) || isDescriptor(target, "2")) {
      // System.out would hide a closed pipe, and a join would run on to its end.
      return CloseShieldOutputStream.wrap(
          new FileOutputStream(isStandardOutput(output) ? FileDescriptor.out : FileDescriptor.err));
    }
    // Linux would open a descriptor's file anew, even one that was opened only for reading.
    if (isDescriptor(target)
        && !Files.getPosixFilePermissions(target, NOFOLLOW_LINKS)
            .contains(PosixFilePermission.OWNER_WRITE)) {
      throw new AccessDeniedException(output.toString());
    }
    return new FileOutputStream(output.toFile(), true);
  }

  /** Where links lead, whether or not a file is there yet. It stops at a descriptor. */
  static Path target(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    for (int links = 0; links < MAX_LINKS; links++) {
      Path folder = path.getParent();
      if (folder != null) {
        path =
            (Files.exists(folder) ? folder.toRealPath() : target(folder))
                .resolve(path.getFileName());
      }
      if (isDescriptor(path) || !Files.isSymbolicLink(path)) {
        return path.normalize();
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    throw new FileSystemException(file + ": its symbolic links form a loop");
  }

  private static boolean isSpecial(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
  }

  private static boolean isDescriptor(Path target, String number) {
    return isDescriptor(target) && target.endsWith(number);
  }

  private static boolean isDescriptor(Path target) {
    return DESCRIPTOR.matcher(target.toString()).matches();
  }
}
