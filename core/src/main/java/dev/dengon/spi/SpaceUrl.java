package dev.dengon.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A URL cut into {@code scheme:location?name=value&…}. {@link java.net.URI} will not do, since it
 * refuses a bare {@code mem:} and lists of IPv6 hosts.
 */
public record SpaceUrl(String scheme, String location, Map<String, String> parameters) {
  public static SpaceUrl parse(String text) {
    String[] parts = text.strip().split("\\?", 2);
    int colon = parts[0].indexOf(':');
    if (colon <= 0) {
      throw new IllegalArgumentException(unknown(text));
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String parameter :
        parts.length == 2 && !parts[1].isEmpty() ? parts[1].split("&", -1) : new String[0]) {
      String[] pair = parameter.split("=", 2);
      if (pair.length != 2) {
        throw new IllegalArgumentException(
            "\"" + parameter + "\" in " + text + " is not NAME=VALUE");
      }
      parameters.put(pair[0], URLDecoder.decode(pair[1], UTF_8));
    }
    return new SpaceUrl(
        parts[0].substring(0, colon).toLowerCase(Locale.ROOT),
        parts[0].substring(colon + 1),
        parameters);
  }

  static String unknown(String text) {
    return "cannot open \""
        + text
        + "\": a space's URL is mem:, mem:NAME, file:DIR or dengon://HOST:PORT/SPACE";
  }
}
