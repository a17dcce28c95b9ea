package joinlab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("joinlab");
  private static final String CORE =
      "relation plugin kernel filter reduce partition cluster exchange cost join";

  /** What each package may use, beside itself, {@code relation} and {@code plugin}. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("relation", ""),
          Map.entry("plugin", ""),
          Map.entry("kernel", ""),
          Map.entry("filter", ""),
          Map.entry("partition", ""),
          Map.entry("cluster", ""),
          Map.entry("reduce", "kernel filter"),
          Map.entry("exchange", "kernel filter reduce partition cluster"),
          Map.entry("cost", "kernel filter reduce partition cluster exchange"),
          Map.entry("join", CORE),
          Map.entry("query", CORE),
          Map.entry("io", ""),
          Map.entry("source", "kernel filter reduce io"),
          Map.entry("stream", CORE + " source"),
          Map.entry("workload", "source io"),
          Map.entry("peer", "filter"),
          Map.entry("catalog", "query source workload"),
          Map.entry("contract", CORE + " source workload peer"),
          Map.entry("result", "io"),
          Map.entry("report", "io result"),
          Map.entry("engine", CORE + " source workload"),
          Map.entry(
              "experiment",
              CORE + " contract engine query catalog io source stream workload peer result report"),
          Map.entry("advice", CORE + " engine io source stream workload result report experiment"));

  @Test
  void importsRunOneWay() {
    MAY_USE.forEach(
        (name, others) -> {
          List<String> allowed = List.of((name + " relation plugin " + others).split(" "));
          Stream<String> used =
              CLASSES.stream()
                  .filter(type -> top(type.getPackageName()).equals(name))
                  .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                  .filter(use -> !top(use.getTargetClass().getPackageName()).isEmpty())
                  .filter(use -> !allowed.contains(top(use.getTargetClass().getPackageName())))
                  .map(use -> use.getDescription());
          assertThat(used).as(name).isEmpty();
        });
  }

  @Test
  void theCoreCanBeLiftedOut() {
    classes()
        .that()
        .resideInAnyPackage(
            Stream.of(CORE.split(" ")).map(name -> "joinlab." + name + "..").toArray(String[]::new))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "joinlab..",
            "java..",
            "org.jspecify..",
            "com.dynatrace.hash4j..",
            "org.apache.commons.math3..")
        .check(CLASSES);
  }

  @Test
  void theOracleSharesNoCodeWithTheKernel() {
    noClasses()
        .that()
        .resideInAPackage("joinlab.workload")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("joinlab.kernel")
        .check(CLASSES);
  }

  @Test
  void noTwoSourceFilesShareAName() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src"))) {
      assertThat(
              files
                  .filter(
                      file ->
                          !file.getName(Math.min(1, file.getNameCount() - 1))
                              .toString()
                              .endsWith("test"))
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.matches("[A-Z]\\w*\\.java")))
          .isNotEmpty()
          .doesNotHaveDuplicates();
    }
  }

  private static String top(String name) {
    return name.startsWith("joinlab.") ? name.split("\\.")[1] : "";
  }
}
