package joinlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code joinlab} command. */
@Command(
    name = "joinlab",
    description = "Benchmarks and experiments for distributed and parallel joins.",
    synopsisSubcommandLabel = "COMMAND",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:done", "1:a wrong answer or a failure", "2:bad input or usage"})
public final class Main {
  /** Each is a {@code Callable<Integer>} or a {@code Runnable}, and lets its exceptions out. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          // One command a line.
          JoinCommand.class,
          AdviseCommand.class,
          ReproduceCommand.class,
          RunCommand.class,
          PlotCommand.class,
          CompareCommand.class,
          GenerateCommand.class,
          QueryCommand.class,
          ListCommand.class,
          CheckCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    configureLibraries();
    System.exit(run(console(System.out), console(System.err), args));
  }

  static void configureLibraries() {
    System.setProperty("java.awt.headless", "true");
    // No option has these types, and looking for them would slow each start.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
    // Parquet's decoders log through SLF4J, which would warn that nobody listens.
    System.setProperty("slf4j.internal.verbosity", "ERROR");
  }

  static PrintWriter console(PrintStream stream) {
    return new PrintWriter(stream, true, UTF_8);
  }

  /** Runs one command line, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line = new CommandLine(new Main());
    commandsFor(args).forEach(line::addSubcommand);
    line.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((e, ignored) -> Failures.reportUsage(e, err))
        .setExecutionExceptionHandler((e, command, parsed) -> Failures.report(e, err));
    try {
      return line.execute(args);
    } catch (OutOfMemoryError e) {
      return Failures.report(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Picocli inspects every command that it is given, which would slow each start. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> command : COMMANDS) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }
}
