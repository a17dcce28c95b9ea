package joinlab.experiment.fork;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import joinlab.result.Status;

/**
 * A fork: requests come on standard input, and replies go to standard output. The main thread only
 * reads, so it sees the pipe close however the parent ends and whatever the fork is doing.
 */
public final class ForkMain {
  private final ForkSession session = new ForkSession();
  private final ObjectOutputStream replies;

  private ForkMain(ObjectOutputStream replies) {
    this.replies = replies;
  }

  public static void main(String[] args) throws IOException {
    ForkMain fork =
        new ForkMain(
            new ObjectOutputStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))));
    System.setOut(System.err);
    // MariaDB's driver logs through SLF4J, which would warn that nobody listens.
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    ExecutorService worker = Executors.newSingleThreadExecutor();
    try (ObjectInputStream requests = new ObjectInputStream(System.in)) {
      while (true) {
        ForkRequest request = (ForkRequest) requests.readObject();
        worker.execute(() -> fork.answer(request));
      }
    } catch (IOException parentGone) {
      System.exit(0);
    } catch (ClassNotFoundException | RuntimeException | Error e) {
      // The worker thread alone would keep the JVM alive.
      System.exit(1);
    }
  }

  private void answer(ForkRequest request) {
    try {
      replies.writeObject(
          new ForkRequest.Reply(serve(request), Runtime.getRuntime().totalMemory()));
      replies.reset();
      replies.flush();
    } catch (IOException | RuntimeException | Error e) {
      // Ending closes the pipe, which the parent sees at once; silence would be taken for slowness.
      System.exit(1);
    }
  }

  private Serializable serve(ForkRequest request) {
    try {
      return request.serve(session);
    } catch (RuntimeException | Error e) {
      CaseFailure failure = CaseFailure.of(e);
      if (failure.status() == Status.UNSUPPORTED) {
        session.unload();
      }
      return failure;
    }
  }
}
