package dev.splitter.console.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A field that may lie inside arrays. A row on {@code items[].price} holds where any item's price passes.
 *
 * @param arrays the arrays on the way, outermost first, each as seen from an element of the one before
 * @param subject the field as seen from an element of the last
 */
public record ArrayPath(List<String> arrays, String subject) {
    private static final String ANY_ELEMENT = "[]";
    private static final Pattern QUOTED_OR_FIRST = Pattern.compile("(`[^`]*`)|\\[0]");

    /** A schema writes {@code [0]} for all elements, which in a row would mean only the first. */
    public static String anyForFirst(String path) {
        return QUOTED_OR_FIRST.matcher(path).replaceAll(found -> found.group(1) == null ? ANY_ELEMENT : "$1");
    }

    static ArrayPath of(String field) {
        List<String> parts = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int index = 0; index <= field.length(); index++) {
            quoted ^= field.startsWith("`", index);
            if (index == field.length() || (!quoted && field.startsWith(ANY_ELEMENT, index))) {
                String part = field.substring(start, index);
                parts.add(parts.isEmpty() || part.startsWith(".") ? part : "." + part);
                start = index + ANY_ELEMENT.length();
            }
        }
        return new ArrayPath(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1));
    }

    /** The field that {@code inner}, seen from an element of {@code array}, stands for. */
    static String join(String array, String inner) {
        boolean named = inner.length() > 1 && inner.charAt(1) != '[';
        return array + ANY_ELEMENT + (named ? inner : inner.substring(1));
    }

    /** A test of the subject as a test of the event. */
    String around(String test) {
        StringBuilder text = new StringBuilder();
        arrays.forEach(array -> text.append("any(").append(array).append(", "));
        return text.append(test).append(")".repeat(arrays.size())).toString();
    }
}
