package joinlab.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joinlab.relation.Names;
import joinlab.report.input.ExperimentResults;
import joinlab.report.input.Outline;
import joinlab.report.input.Phrases;
import joinlab.report.input.Quantity;
import joinlab.result.ExperimentFolder;
import org.jspecify.annotations.Nullable;

/** Sorts a run's sections into the chapters of the outline, and adds what ends the page. */
final class PageAssembly {
  /** The manifest's entries that say on what an experiment ran. */
  private static final List<String> MACHINE =
      List.of("cpu", "cores", "memory_bytes", "os", "jdk", "commit");

  /** The chapter that holds the table of published figures, and its anchor. */
  private static final String REPLICATIONS = "replications";

  private final Outline outline = Outline.bundled();
  private final List<Page.Section> sections;
  private final Replications replications;
  private final FirstScreen first;

  PageAssembly(List<Page.Section> sections, Replications replications) {
    this.sections = sections;
    this.replications = replications;
    first = FirstScreen.of(outline, sections);
  }

  Page page(String title, List<ExperimentResults> experiments) {
    List<Page.Chapter> chapters = chapters();
    List<Page.Section> inOrder =
        chapters.stream().flatMap(chapter -> chapter.sections().stream()).toList();
    Map<String, String> references = new TreeMap<>(outline.references());
    replications.citations().forEach(one -> references.put(one.name(), one.value()));
    return new Page(
        title,
        first,
        chapters,
        tally(inOrder, Page.ClaimBlock::target, "target"),
        tally(inOrder, claim -> !claim.target(), "claim"),
        facts(outline.glossary()),
        facts(references),
        machine(experiments));
  }

  /** The user's own experiments come first, unless the page is the whole report. */
  private List<Page.Chapter> chapters() {
    boolean whole = !first.answers().isEmpty();
    List<Page.Chapter> chapters = new ArrayList<>();
    List<Page.Section> others = new ArrayList<>(sections);
    for (Outline.Chapter planned : outline.chapters()) {
      List<Page.Section> own =
          planned.experiments().stream()
              .flatMap(name -> sections.stream().filter(one -> one.name().equals(name)))
              .toList();
      others.removeAll(own);
      boolean published = planned.id().equals(REPLICATIONS) && !replications.lines().isEmpty();
      if (whole || published || !own.isEmpty()) {
        String number = whole ? (chapters.size() + 1) + ". " : "";
        String diagram = Html.resourceText("diagrams/" + planned.id() + ".svg");
        chapters.add(chapter(planned, number, diagram, own, published ? replications : null));
      }
    }
    if (!others.isEmpty()) {
      String title = whole ? "Other experiments" : "Experiments";
      Outline.Chapter planned = new Outline.Chapter("experiments", title, "", List.of());
      chapters.add(whole ? chapters.size() : 0, chapter(planned, "", "", others, null));
    }
    return chapters;
  }

  private Page.Chapter chapter(
      Outline.Chapter planned,
      String number,
      String diagram,
      List<Page.Section> own,
      @Nullable Replications published) {
    List<Statement> statements = own.stream().flatMap(one -> one.statements().stream()).toList();
    List<Statement> shown =
        statements.stream()
            .filter(one -> !one.isAbsent() && !one.equals(first.decision()))
            .toList();
    List<Page.FigureBlock> featured =
        own.stream()
            .flatMap(one -> one.figures().stream())
            .filter(Page.FigureBlock::featured)
            .toList();
    // Results without findings, as version 0.1.0 wrote them, have only their sections to show.
    boolean folded =
        sections.size() > 1
            && !planned.idea().isEmpty()
            && !(shown.isEmpty() && featured.isEmpty());
    return new Page.Chapter(
        planned.id(),
        number + planned.title(),
        planned.idea(),
        diagram,
        shown.stream().filter(one -> !one.loss()).toList(),
        folded ? featured : List.of(),
        shown.stream().filter(Statement::loss).toList(),
        published,
        absent(planned, own, statements),
        folded,
        own);
  }

  private static String absent(
      Outline.Chapter planned, List<Page.Section> own, List<Statement> statements) {
    List<String> missing = new ArrayList<>(planned.experiments());
    own.forEach(one -> missing.remove(one.name()));
    List<String> unmeasured =
        statements.stream().filter(Statement::isAbsent).map(Statement::id).toList();
    return (sentence("This folder has no results of ", missing)
            + sentence(" Findings that need other cases than ran here: ", unmeasured))
        .strip();
  }

  private static String sentence(String start, List<String> names) {
    return names.isEmpty() ? "" : start + String.join(", ", names) + ".";
  }

  private static Page.Tally tally(
      List<Page.Section> sections, Predicate<Page.ClaimBlock> kept, String noun) {
    List<Page.ClaimGroup> groups =
        sections.stream()
            .map(
                one ->
                    new Page.ClaimGroup(
                        one.name(), one.title(), one.claims().stream().filter(kept).toList()))
            .filter(group -> !group.claims().isEmpty())
            .toList();
    List<Page.ClaimBlock> claims = groups.stream().flatMap(one -> one.claims().stream()).toList();
    String verdicts =
        Stream.of(Verdict.Decision.values())
            .map(Names::of)
            .map(style -> claims.stream().filter(claim -> claim.style().equals(style)).toList())
            .filter(alike -> !alike.isEmpty())
            .map(alike -> alike.size() + " “" + alike.get(0).verdict() + "”")
            .collect(Collectors.joining(", "));
    return new Page.Tally(Phrases.count(claims.size(), noun) + ": " + verdicts, groups);
  }

  private static List<Page.Fact> facts(Map<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> new Page.Fact(entry.getKey(), entry.getValue()))
        .toList();
  }

  /** Where experiments differ in an entry, each of its values names its experiments. */
  private static List<Page.Fact> machine(List<ExperimentResults> experiments) {
    Map<String, Map<String, String>> manifests = new LinkedHashMap<>();
    experiments.stream()
        .filter(one -> one.folder().has(ExperimentFolder.MANIFEST))
        .forEach(one -> manifests.put(one.name(), one.folder().manifest()));
    List<Page.Fact> facts = new ArrayList<>();
    for (String key : MACHINE) {
      Map<String, List<String>> users = new LinkedHashMap<>();
      manifests.forEach(
          (name, manifest) ->
              users
                  .computeIfAbsent(manifest.getOrDefault(key, ""), v -> new ArrayList<>())
                  .add(name));
      users.remove("");
      users.forEach(
          (value, names) ->
              facts.add(
                  new Page.Fact(
                      key.replace("_bytes", ""),
                      Quantity.ofColumn(key).show(value)
                          + (users.size() == 1 ? "" : " (" + String.join(", ", names) + ")"))));
    }
    return facts;
  }
}
