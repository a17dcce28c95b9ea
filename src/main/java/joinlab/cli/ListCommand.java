package joinlab.cli;

import java.util.ArrayList;
import java.util.List;
import joinlab.contract.Contract;
import joinlab.plugin.Origin;
import joinlab.plugin.Part;
import joinlab.plugin.Registry;
import joinlab.plugin.ResultColumn;
import joinlab.plugin.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "list",
    description =
        "List every reducer, filter, partitioner, peer and dialect, and where it came from.")
final class ListCommand implements Runnable {
  @Spec CommandSpec spec;

  @Override
  public void run() {
    // All kinds are loaded first, so that a broken jar leaves no half list.
    List<String> lines = new ArrayList<>();
    for (Registry<?> kind : Contract.registries()) {
      lines.add(kind.option() + ":");
      int width = kind.names().stream().mapToInt(String::length).max().orElse(1);
      for (Part part : kind.all()) {
        String origin = kind.origin(part).map(Origin::toString).orElse("built in");
        String name = part.name() + " ".repeat(width - part.name().length());
        lines.add("  %s  %s (%s)".formatted(name, part.description(), origin));
        for (Setting<?> setting : part.settings()) {
          lines.add(
              "    setting %s (%s; default %s): %s"
                  .formatted(
                      setting.option(part),
                      setting.type(),
                      setting.defaultValue(),
                      setting.help()));
        }
        for (ResultColumn column : part.columns()) {
          lines.add("    column %s: %s".formatted(column.header(part), column.help()));
        }
      }
    }
    lines.forEach(spec.commandLine().getOut()::println);
  }
}
