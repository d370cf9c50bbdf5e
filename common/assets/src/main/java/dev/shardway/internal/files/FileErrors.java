package dev.shardway.internal.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Puts file errors into words: the JDK's message is often the bare path. */
public final class FileErrors {
  private FileErrors() {}

  public static String describe(IOException error) {
    String message = Objects.requireNonNullElse(error.getMessage(), error.toString());
    return switch (error) {
      case NoSuchFileException _ -> message + ": no such file or folder";
      case AccessDeniedException _ -> message + ": permission denied";
      case FileAlreadyExistsException _ -> message + ": a file of that name is in the way";
      case NotDirectoryException _ -> message + ": not a folder";
      case DirectoryNotEmptyException _ -> message + ": a folder of that name is in the way";
      case FileSystemLoopException _ -> message + ": symbolic links form a loop";
      default -> message;
    };
  }
}
