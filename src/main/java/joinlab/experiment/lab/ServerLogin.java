package joinlab.experiment.lab;

import java.net.URI;

/** The way into a PostgreSQL server of {@code scripts/database}. */
public record ServerLogin(String address, int port, String password) {
  /** From a URL as the script prints it. */
  public static ServerLogin of(String url) {
    URI parts = URI.create(url.substring("jdbc:".length()));
    return new ServerLogin(
        parts.getHost(), parts.getPort(), url.substring(url.lastIndexOf('=') + 1));
  }

  public ServerLogin at(String otherAddress) {
    return new ServerLogin(otherAddress, port, password);
  }

  public String url() {
    return "jdbc:postgresql://"
        + address
        + ":"
        + port
        + "/joinlab?user=joinlab&password="
        + password;
  }
}
