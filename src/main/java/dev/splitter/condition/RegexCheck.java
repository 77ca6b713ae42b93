package dev.splitter.condition;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** Refuses a regular expression that is broken or too large. */
final class RegexCheck {
    private RegexCheck() {}

    static void check(Token regex) {
        try {
            Pattern.compile(regex.text());
        } catch (PatternSyntaxException broken) {
            throw regex.refuse(
                    "this regular expression is broken: " + broken.getDescription(),
                    "use RE2 syntax, which has no look-around or back-references; a backslash makes a symbol plain");
        }
    }
}
