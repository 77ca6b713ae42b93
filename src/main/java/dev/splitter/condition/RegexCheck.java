package dev.splitter.condition;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;

/** Refuses the regular expressions of one condition that are broken, or that RE2/J cannot be trusted with. */
final class RegexCheck {
    private static final int MAX_SIZE = 10_000;
    private static final int MAX_TOTAL_SIZE = 50_000;

    /** RE2/J overflows a stack of 1 MB at about 4,400. */
    private static final int MAX_FRAMES = 2_500;

    private final List<Token> regexes = new ArrayList<>();
    private long totalSize;

    void checkCost(Token regex) {
        RegexCost cost = regex.text().length() > 2 * MAX_SIZE ? null : new RegexCost(regex.text());
        if (cost == null || cost.size() > MAX_SIZE || cost.frames() > MAX_FRAMES) {
            throw regex.refuse(
                    "this regular expression is too large, with its repeats written out",
                    "use * and length() in place of a large {n,m}, and 'in' in place of a long list of alternatives");
        }
        if (cost.foldsForever()) {
            throw regex.refuse(
                    "(?i) cannot be used with U+1C80 to U+1C88, or with a range that spans them",
                    "narrow the range, or drop (?i) and match on lower(field)");
        }
        totalSize += cost.size() + cost.tableSize();
        if (totalSize > MAX_TOTAL_SIZE) {
            throw regex.refuse(
                    "the regular expressions of this condition are too large together",
                    "use in, contains, starts_with or ends_with for some of them");
        }
        regexes.add(regex);
    }

    /** Waits until the parser has returned, since its deepest nesting and RE2/J's do not fit on one stack. */
    void checkSyntax() {
        regexes.forEach(RegexCheck::compile);
    }

    private static void compile(Token regex) {
        try {
            Pattern.compile(regex.text());
        } catch (PatternSyntaxException broken) {
            throw regex.refuse(
                    "this regular expression is broken: " + broken.getDescription(),
                    "use RE2 syntax, which has no look-around or back-references; a backslash makes a symbol plain");
        }
    }
}
