package dev.dengon.acceptance.support;

import dev.dengon.journal.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import org.apache.ratis.util.FileUtils;

/** Alters and removes the places where tests keep spaces. */
public final class Storages {
  private Storages() {}

  /** Returns a storage whose named methods only return what is given; the rest pass through. */
  public static Storage answering(Storage storage, Map<String, Object> answers) {
    return (Storage)
        Proxy.newProxyInstance(
            Storage.class.getClassLoader(),
            new Class<?>[] {Storage.class},
            (_, method, arguments) -> {
              try {
                return answers.containsKey(method.getName())
                    ? answers.get(method.getName())
                    : method.invoke(storage, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  public static void delete(Path directory) {
    try {
      FileUtils.deleteFully(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
