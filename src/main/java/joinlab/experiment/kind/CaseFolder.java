package joinlab.experiment.kind;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/** The files that a case's contenders share. They go when the case ends, or the command does. */
public final class CaseFolder implements AutoCloseable {
  private final Map<Object, Path> folders = new ConcurrentHashMap<>();
  private final Thread onExit = new Thread(this::delete);

  public CaseFolder() {
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /** A temporary folder, which is filled once for all equal recipes. */
  public Path filled(Object recipe, Consumer<Path> fill) {
    Path folder = folders.get(recipe);
    if (folder == null) {
      try {
        folder = Files.createTempDirectory("joinlab-case-");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      folders.put(recipe, folder);
      fill.accept(folder);
    }
    return folder;
  }

  @Override
  public void close() {
    delete();
    Runtime.getRuntime().removeShutdownHook(onExit);
  }

  private void delete() {
    folders.values().forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
  }
}
