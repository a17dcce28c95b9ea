package joinlab.source.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static joinlab.source.database.Server.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.cli.Invocation;
import joinlab.cli.Main;
import joinlab.relation.Side;
import joinlab.source.ReadOptions;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.source.database.dialect.DatabaseDialect;
import joinlab.source.database.link.DatabaseSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("databases")
@Timeout(180)
class DatabaseFaultsTest {
  @TempDir Path folder;
  private Path keys;

  @BeforeEach
  void writeKeys() throws IOException {
    keys = DatabaseJoins.csv(folder, "k", IntStream.rangeClosed(1, 1000).boxed());
  }

  @AfterEach
  void restorePatience() {
    System.clearProperty(DatabaseSession.PATIENCE_PROPERTY);
  }

  @ParameterizedTest
  @EnumSource
  void namesWhatTheUserCanMend(Server server) {
    server.generate("few", "i as k", 5000);
    String table = server.table("few");
    fails(
        table.replace(Server.PASSWORD, Server.PASSWORD + "#&x"),
        2,
        server.of("password authentication failed", "Access denied"));
    fails(server.table("absent"), 2, server.of("does not exist", "doesn't exist"));
    fails(
        table.replace("/joinlab?", "/absent?"),
        2,
        server.of("database \"absent\" does not exist", "to database 'absent'"));
    fails(server.table("(select k as other from few)"), 2, "no column is named 'k'");
    fails(
        server.table("(select 1 as k) t; commit; select * from (select 1 as k)"),
        2,
        server.of("one statement", "SQL syntax"));
    fails(table.replace("#few", ""), 2, "end in #TABLE");
    assertThat(
            DatabaseJoins.run(keys, server.urlWithoutPassword() + "&password=top#secret", "--on k")
                .err())
        .contains(server.of("password authentication failed", "Access denied"))
        .doesNotContain("secret");
  }

  @ParameterizedTest
  @EnumSource
  void cannotWriteEvenAsASuperuser(Server server) {
    server.execute("drop sequence if exists counter", "create sequence counter");
    fails(
        server.adminUrl()
            + "#(select nextval(%s) as k)".formatted(server.of("'counter'", "counter")),
        2,
        server.of("read-only", "READ ONLY"));
  }

  @ParameterizedTest
  @EnumSource
  void readsTwoTablesInOneSnapshot(Server server) throws IOException {
    server.generate("few", "i as k", 10);
    server.generate("later", "i as k", 10);
    ReadOptions options = ReadOptions.of(List.of("k"), Map.of());
    List<Object> rows = new ArrayList<>();
    try (TableSource first =
        TableSource.open(TableName.parse(server.table("few")), Side.LEFT, options)) {
      server.execute("insert into few values (11)", "insert into later values (11)");
      try (TableSource second =
          TableSource.open(TableName.parse(server.table("later")), Side.RIGHT, options)) {
        first.forEachRow(List.of(0), rows::add);
        second.forEachRow(List.of(0), rows::add);
      }
    }
    assertThat(rows).hasSize(20);
  }

  @ParameterizedTest
  @EnumSource
  void endsWhereTheServerIsLostOrSilent(Server server) throws IOException {
    server.generate("many", "i % 1000 as k, repeat('x', 100) as pad", 50_000);
    int closedPort;
    try (Relay relay = new Relay(server, Relay.Fault.CUT, 2_000_000)) {
      fails(server.table("many", relay), 1, "the connection was lost");
      closedPort = relay.port();
    }
    fails(server.table("many").replace(":" + server.port(), ":" + closedPort), 1, "cannot connect");
    System.setProperty(DatabaseSession.PATIENCE_PROPERTY, "1");
    for (Map.Entry<Relay.Fault, Integer> fault :
        List.of(
            Map.entry(Relay.Fault.SILENCE, 0),
            Map.entry(Relay.Fault.SILENCE, 2_000_000),
            Map.entry(Relay.Fault.FORGET, 2_000_000))) {
      try (Relay relay = new Relay(server, fault.getKey(), fault.getValue())) {
        fails(server.table("many", relay), 1, "the server has stopped answering");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void waitsForASlowQuery(Server server) {
    System.setProperty(DatabaseSession.PATIENCE_PROPERTY, "2");
    assertThat(DatabaseJoins.ok(keys, server.table(sleeping(server, 8)), "--on k").out())
        .startsWith("1 rows");
  }

  @ParameterizedTest
  @EnumSource
  void cancelsTheQueryWhenItIsStopped(Server server) throws Exception {
    Path out = folder.resolve("out.csv");
    Process join =
        child("join", keys, server.table(sleeping(server, 150)), "--on", "k", "--out", out).start();
    BooleanSupplier sleeps =
        () ->
            !server
                .lines(
                    server.of(
                        "select 1 from pg_stat_activity where wait_event = 'PgSleep'",
                        "select 1 from information_schema.processlist where state = 'User sleep'"))
                .isEmpty();
    try {
      while (!sleeps.getAsBoolean() && join.isAlive()) {
        Thread.sleep(50);
      }
      assertThat(join.isAlive()).isTrue();
    } finally {
      // The JVM takes this signal as it takes Ctrl-C, which a background process may be deaf to.
      join.destroy();
    }
    join.waitFor();
    for (int tries = 0; tries < 20 && sleeps.getAsBoolean(); tries++) {
      Thread.sleep(100);
    }
    assertThat(sleeps.getAsBoolean()).isFalse();
    assertThat(out).doesNotExist();
  }

  @Test
  void takesThePasswordFromTheEnvironmentOrTheDriversFile() throws Exception {
    Path file =
        Files.writeString(folder.resolve("pgpass"), "*:*:*:reader:" + Server.PASSWORD + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    for (String variable : List.of("PGPASSWORD", "PGPASSFILE", "MYSQL_PWD")) {
      Server server = variable.startsWith("PG") ? POSTGRESQL : Server.MARIADB;
      ProcessBuilder join =
          child("join", keys, server.urlWithoutPassword() + "#(select 7 as k)", "--on", "k");
      join.environment()
          .put(variable, variable.endsWith("FILE") ? file.toString() : Server.PASSWORD);
      assertThat(join.start().waitFor()).as(variable).isZero();
      assertThat(folder.resolve("log"))
          .content()
          .startsWith("1 rows")
          .doesNotContain(Server.PASSWORD);
    }
  }

  @Test
  void keepsAWorkloadsPasswordOutOfAllThatItWrites() throws IOException {
    POSTGRESQL.generate("many", "i as k, repeat('x', 100) as pad", 20_000);
    Path config =
        Files.writeString(
            folder.resolve("real.yaml"),
            """
            title: Real
            question: What does a filter save?
            workload: {left: {file: keys.csv}, right: {file: "%s"}, on: k}
            contenders:
              whole: {reduce: none}
              filter: {reduce: bloom}
            """
                .formatted(POSTGRESQL.table("many")));
    Path results = folder.resolve("results");
    Invocation run = Invocation.of("run", config, "--out", results);
    Invocation advice = Invocation.of("advise", keys, POSTGRESQL.table("many"), "--on", "k");
    Invocation usage = Invocation.of("join", keys, keys, POSTGRESQL.table("many"), "--on", "k");

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(advice.status()).as(advice.err()).isZero();
    assertThat(List.of(run, advice, usage).toString())
        .contains("user=reader")
        .doesNotContain(Server.PASSWORD);
    assertThat(Files.readAllLines(results.resolve("real/results.csv")).stream().skip(1))
        .hasSize(2)
        .allMatch(row -> row.contains(",ok,") && !row.contains("links"))
        .anyMatch(row -> row.contains("partitioned"));
    try (Stream<Path> files = Files.walk(results)) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(Server.PASSWORD));
    }
  }

  @Test
  void answersAQueryOverBothServersAndAFile() throws IOException {
    POSTGRESQL.generate("shop", "i as k, cast(concat('c', i % 3) as char(6)) as city", 2000);
    Server.MARIADB.generate("city", "concat('c', i) as name, i * 1.5 as tax", 2);
    Path workload =
        Files.writeString(
            folder.resolve("query.yaml"),
            """
            result_at: 1
            tables:
              - {name: wanted, site: 1, file: keys.csv}
              - {name: shop, site: 2, file: "%s"}
              - {name: city, site: 3, file: "%s"}
            queries:
              - name: taxed
                select: [shop.k, city.tax]
                joins: [wanted.k = shop.k, shop.city = city.name]
                where: {city: tax > 2, shop: k < 9}
            """
                .formatted(POSTGRESQL.table("shop"), Server.MARIADB.table("city")));
    Path out = folder.resolve("out.csv");
    Invocation query = Invocation.of("query", workload, "--out", out);

    assertThat(query.status()).as(query.err()).isZero();
    assertThat(Files.readAllLines(out).stream().skip(1))
        .containsExactlyInAnyOrder("2,3.0", "5,3.0", "8,3.0");
  }

  /** Standard JDBC and nothing else, on PostgreSQL's driver. */
  public static final class PlainDialect implements DatabaseDialect {
    @Override
    public String name() {
      return "plain";
    }

    @Override
    public Connection connect(String url, Properties login) throws SQLException {
      return DriverManager.getConnection(url.replace("plain", "postgresql"), login);
    }
  }

  @Test
  void takesADialectFromAPlugIn() throws Exception {
    POSTGRESQL.generate("many", "i * 100 as k, cast('x' as char(3)) as c", 5000);
    Path jar = folder.resolve("plain.jar");
    try (JarOutputStream entries = new JarOutputStream(Files.newOutputStream(jar))) {
      entries.putNextEntry(new JarEntry("META-INF/services/" + DatabaseDialect.class.getName()));
      entries.write(PlainDialect.class.getName().getBytes(ISO_8859_1));
    }
    ProcessBuilder join =
        child(
            "join",
            keys,
            POSTGRESQL.table("many").replace("postgresql", "plain"),
            "--on",
            "k",
            "--out",
            "-");
    join.environment().put("JOINLAB_PLUGINS", jar.toString());

    assertThat(join.start().waitFor()).as(Files.readString(folder.resolve("log"))).isZero();
    assertThat(folder.resolve("log"))
        .content()
        .contains("1000,1000,x\n")
        .containsPattern("fetched +10 rows");
  }

  private static String sleeping(Server server, int seconds) {
    return server
        .of("(select 7 as k from pg_sleep(%d))", "(select 7 + sleep(%d) as k)")
        .formatted(seconds);
  }

  private ProcessBuilder child(Object... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile());
  }

  private void fails(String table, int status, String cause) {
    Invocation join =
        DatabaseJoins.run(keys, table, "--on k --reduce none --out " + folder.resolve("out.csv"));
    assertThat(join.err()).contains(cause).hasLineCount(1).doesNotContain(Server.PASSWORD);
    assertThat(join.status()).as(join.err()).isEqualTo(status);
    assertThat(folder.toFile().list()).containsExactly("keys.csv");
  }
}
