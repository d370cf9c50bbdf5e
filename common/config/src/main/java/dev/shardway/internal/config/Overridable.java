package dev.shardway.internal.config;

import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A value that an environment variable overrides, and whom to blame for a mistake in it. */
record Overridable(String text, Function<String, ConfigException> blame) {
  private static final Pattern UNEXPANDED =
      Pattern.compile("\\$[{(]\\w++[})]|^\\$\\{|^\\$[A-Z_][A-Z0-9_]*+$");

  static Overridable of(Setting setting, String variable, Map<String, String> env) {
    String text = env.getOrDefault(variable, "").strip();
    Overridable value =
        text.isEmpty()
            ? new Overridable(setting.or("", Setting::text), setting::mistake)
            : new Overridable(text, problem -> new ConfigException(variable + ": " + problem));
    if (UNEXPANDED.matcher(value.text()).find()) {
      throw value
          .blame()
          .apply("variables are not expanded; set " + variable + " to the whole value");
    }
    return value;
  }
}
