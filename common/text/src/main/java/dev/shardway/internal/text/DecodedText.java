package dev.shardway.internal.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.jspecify.annotations.Nullable;

/**
 * A file's text, without its byte order mark.
 *
 * @param isWhole false if some bytes do not fit the charset; each such run is U+FFFD in the text
 */
public record DecodedText(String text, Charset charset, boolean isWhole) {
  /** Advice for a text that holds a NUL. */
  public static final String UNMARKED_UTF_16 =
      "if it is UTF-16, save it with a byte order mark or as UTF-8";

  /**
   * Never fails: see {@link #isWhole}.
   *
   * @param codePage the encoding if the bytes are not Unicode, or null to guess it
   */
  public static DecodedText of(byte[] bytes, @Nullable Charset codePage) {
    // Given metadata, Tika would load its database of file types in every process.
    try (var in = TikaInputStream.get(new ByteArrayInputStream(bytes), null)) {
      var likeliestFirst = Detectors.with(codePage).detect(in, new Metadata(), new ParseContext());
      Charset charset = likeliestFirst.getFirst().getCharset();
      String text = new String(bytes, charset);
      return new DecodedText(text.replaceFirst("^\uFEFF", ""), charset, fits(bytes, charset));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean fits(byte[] bytes, Charset charset) {
    try {
      charset.newDecoder().decode(ByteBuffer.wrap(bytes));
      return true;
    } catch (CharacterCodingException _) {
      return false;
    }
  }
}
