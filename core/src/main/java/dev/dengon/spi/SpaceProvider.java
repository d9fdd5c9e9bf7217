package dev.dengon.spi;

import dev.dengon.Space;
import java.util.Map;
import java.util.ServiceLoader;

/** Opens the spaces of one URL scheme. Providers are found by {@link ServiceLoader}. */
public interface SpaceProvider {
  /** Returns the scheme, such as {@code mem}. */
  String scheme();

  Space open(SpaceUrl url);

  /** Opens a URL with the provider of its scheme. */
  static Space openAny(String text) {
    SpaceUrl url = SpaceUrl.parse(text);
    for (SpaceProvider provider :
        ServiceLoader.load(SpaceProvider.class, SpaceProvider.class.getClassLoader())) {
      if (provider.scheme().equals(url.scheme())) {
        return provider.open(url);
      }
    }
    String module = Map.of("dengon", "dengon-client", "file", "dengon-raft").get(url.scheme());
    throw new IllegalArgumentException(
        module != null
            ? "cannot open " + text + ": add dev.dengon:" + module + " to the class path"
            : SpaceUrl.unknown(text));
  }
}
