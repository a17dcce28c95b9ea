package joinlab.source.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import joinlab.experiment.lab.ThrowawayServer;
import joinlab.source.database.dialect.Lookups;
import org.jspecify.annotations.Nullable;

/** A real server, which tests fill as its superuser and join as a role that may only SELECT. */
enum Server {
  POSTGRESQL,
  MARIADB;

  static final String PASSWORD = "s3cret-of-the-reader";

  private @Nullable Connection admin;

  <T> T of(T postgresql, T mariadb) {
    return this == POSTGRESQL ? postgresql : mariadb;
  }

  String adminUrl() {
    return ThrowawayServer.shared(name().toLowerCase(Locale.ROOT)).url();
  }

  int port() {
    return Integer.parseInt(adminUrl().replaceAll(".*:(\\d+)/.*", "$1"));
  }

  String urlWithoutPassword() {
    admin();
    return adminUrl().replaceAll("\\?.*", "?user=reader");
  }

  /** The table as the command line names it. */
  String table(String name) {
    return urlWithoutPassword() + "&password=" + PASSWORD + "#" + name;
  }

  String table(String name, Relay through) {
    return table(name).replace(":" + port() + "/", ":" + through.port() + "/");
  }

  void execute(String... statements) {
    try (Statement statement = admin().createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Replaces a table by one of an id, which counts from 0, and the given columns. */
  void fill(String table, String columns, List<? extends List<@Nullable String>> rows) {
    execute(
        "drop table if exists " + table,
        "create table " + table + " (" + table + "_id int, " + columns + ")");
    String insert = "insert into " + table + " values (?" + ", ?".repeat(rows.get(0).size()) + ")";
    try (PreparedStatement statement = admin().prepareStatement(insert)) {
      for (int id = 0; id < rows.size(); id++) {
        statement.setInt(1, id);
        for (int i = 0; i < rows.get(id).size(); i++) {
          statement.setString(i + 2, rows.get(id).get(i));
        }
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Replaces a table by a query over the numbers {@code i} from 1. */
  void generate(String table, String columns, int rows) {
    String numbers =
        of("generate_series(1::bigint, %d) i", "(select cast(seq as signed) i from seq_1_to_%d) s");
    execute(
        "drop table if exists " + table,
        "create table " + table + " as select " + columns + " from " + numbers.formatted(rows),
        of("analyze ", "analyze table ") + table);
  }

  /** Each row's cells between commas. */
  List<String> lines(String query) {
    try {
      return Lookups.rows(admin(), query).stream().map(row -> String.join(",", row)).toList();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private synchronized Connection admin() {
    if (admin == null) {
      try {
        admin = DriverManager.getConnection(adminUrl() + of("&stringtype=unspecified", ""));
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
      if (this == MARIADB) {
        execute(
            "create or replace user reader identified by '" + PASSWORD + "'",
            "grant select on joinlab.* to reader");
      } else if (lines("select 1 from pg_roles where rolname = 'reader'").isEmpty()) {
        execute("create role reader login password '" + PASSWORD + "' in role pg_read_all_data");
      }
    }
    return admin;
  }
}
