package dev.shardway.internal.config;

import java.util.List;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Words the parser's complaints. Its own message quotes the file, where a secret may stand. */
final class SyntaxErrors {
  private static final Pattern NO_SPACE = Pattern.compile("[ -]*+[\\w.-]++(:\\S|\uFF1A).*");

  private SyntaxErrors() {}

  static ConfigException explain(String source, String yaml, MarkedYamlEngineException e) {
    int line = YamlText.line(e.getProblemMark());
    String problem = knownCause(e.getProblem());
    if (problem.isEmpty()) {
      int suspect = lineWithoutSpace(yaml, line);
      line = suspect > 0 ? suspect : line;
      problem = suspect > 0 ? "expected an ASCII colon and a space after the key" : withContext(e);
    }
    return new ConfigException(source + ":" + line + ": not valid YAML: " + problem);
  }

  private static String knownCause(String problem) {
    if (problem.startsWith("found undefined alias")) {
      return "found an undefined alias; put a value that starts with * in quotes";
    } else if (problem.startsWith("found unknown escape")) {
      return "a backslash within double quotes starts an escape; use single quotes";
    }
    return problem.contains("(TAB)") ? "found a tab; indent with spaces" : "";
  }

  /** "key:value" reads as text, so the parser stumbles only on the next setting. 0 if none. */
  private static int lineWithoutSpace(String yaml, int problemLine) {
    List<String> lines = yaml.lines().limit(problemLine).toList();
    int settingsSeen = 0;
    for (int line = lines.size(); line > 0 && settingsSeen < 2; line--) {
      String text = lines.get(line - 1);
      if (NO_SPACE.matcher(text).matches()) {
        return line;
      }
      settingsSeen += text.isBlank() || text.strip().startsWith("#") ? 0 : 1;
    }
    return 0;
  }

  private static String withContext(MarkedYamlEngineException e) {
    int start = YamlText.line(e.getContextMark());
    boolean elsewhere =
        e.getContextMark().isPresent() && start != YamlText.line(e.getProblemMark());
    return e.getProblem() + (elsewhere ? " (" + e.getContext() + " from line " + start + ")" : "");
  }
}
