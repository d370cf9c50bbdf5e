package dev.shardway.internal.edition;

import com.google.protobuf.ByteString;
import dev.shardway.internal.game.Edition;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads classes from {@link Jars}. Its own come first, so that a game may bring another version of
 * a library than the server's. It holds no file, and so needs no closing.
 */
final class JarLoader extends ClassLoader implements Edition.Origin {
  /**
   * These pass between the game and the server, and a jar that bundles them must not split them.
   */
  private static final List<String> SHARED =
      List.of(
          "java.",
          "dev.shardway.game.",
          "dev.shardway.proto.",
          "com.google.protobuf.",
          "org.slf4j.");

  static {
    registerAsParallelCapable();
  }

  private final Jars jars;
  private volatile @Nullable Edition edition;

  JarLoader(String name, Jars jars, ClassLoader parent) {
    super(name, parent);
    this.jars = jars;
  }

  void belongTo(Edition edition) {
    this.edition = edition;
  }

  @Override
  public @Nullable Edition edition() {
    return edition;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ByteString code = codeOf(name);
    if (code == null
        || SHARED.stream().anyMatch(name::startsWith)
        || (getParent() instanceof JarLoader model && model.codeOf(name) != null)) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, code.toByteArray(), 0, code.size());
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    return Collections.enumeration(Stream.ofNullable(findResource(name)).toList());
  }

  @Override
  protected @Nullable URL findResource(String name) {
    ByteString content = jars.entries().get(name);
    try {
      return content == null
          ? null
          : URL.of(new URI("game", null, "/" + name, null), new Opener(content));
    } catch (URISyntaxException | MalformedURLException e) {
      throw new IllegalArgumentException("no URL can name the resource " + name, e);
    }
  }

  private @Nullable ByteString codeOf(String name) {
    return jars.entries().get(name.replace('.', '/') + ".class");
  }

  private static final class Opener extends URLStreamHandler {
    private final ByteString content;

    Opener(ByteString content) {
      this.content = content;
    }

    @Override
    protected URLConnection openConnection(URL url) {
      return new URLConnection(url) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() {
          return content.newInput();
        }
      };
    }
  }
}
