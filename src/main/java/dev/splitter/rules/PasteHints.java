package dev.splitter.rules;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What pasting from a web page or a chat leaves behind. YAML stumbles just after it, and blames something else. */
final class PasteHints {
    private record Hint(Pattern pattern, String message, String fix) {
        Hint(String regex, String message, String fix) {
            this(Pattern.compile(regex, Pattern.MULTILINE), message, fix);
        }
    }

    private static final List<Hint> HINTS = List.of(
            new Hint(
                    "^[ -]*+(?:\"?\\w++\"?: *+)?([\\u00A0\\u202F\\u3000])",
                    "this is a no-break or wide space, which YAML takes for a letter",
                    "replace each with a plain space"),
            new Hint("^(```)", "this is a Markdown code fence", "remove it, and the one that closes it"),
            new Hint(
                    "^[ \\t]*+(//|/\\*)",
                    "neither YAML nor JSON has comments of this kind",
                    "remove it; a YAML comment starts with #"));

    private PasteHints() {}

    /** Puts the cause in place of the errors on its line and the next. */
    static List<Diagnostic> explain(List<Diagnostic> errors, String text, Places places) {
        for (Hint hint : errors.isEmpty() ? List.<Hint>of() : HINTS) {
            Matcher found = hint.pattern().matcher(text);
            if (found.find()) {
                Diagnostic cause =
                        places.atIndex(text.codePointCount(0, found.start(1)), "", hint.message(), hint.fix());
                List<Diagnostic> explained = errors.stream()
                        .map(error -> error.line() == cause.line() || error.line() == cause.line() + 1 ? cause : error)
                        .distinct()
                        .toList();
                if (explained.contains(cause)) {
                    return explained;
                }
            }
        }
        return errors;
    }
}
