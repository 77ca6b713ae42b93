package dev.splitter.condition;

import dev.splitter.condition.Token.Kind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Turns tokens into values. */
final class Literals {
    private static final int MAX_DIGITS = 1_000;
    private static final int MAX_EXPONENT = 999_999_999;

    private Literals() {}

    static Operand.@Nullable Literal of(Token token) {
        if (token.kind() == Kind.STRING) {
            return new Operand.Text(token.text());
        }
        if (token.kind() == Kind.NUMBER) {
            return new Operand.Decimal(number(token));
        }
        if (token.is("true") || token.is("false")) {
            return new Operand.Bool(token.is("true"));
        }
        return token.is("null") ? new Operand.Null() : null;
    }

    static BigDecimal number(Token token) {
        String text = token.text();
        if (text.length() > 1 && text.charAt(0) == '0' && Character.isDigit(text.charAt(1))) {
            throw token.refuse(
                    token.describe() + " starts with a zero",
                    "put it in quotes if the field is a string, or drop the zero if it is a number");
        }
        try {
            // The constructor takes quadratic time, so length comes first.
            if (text.length() <= 2 * MAX_DIGITS) {
                BigDecimal number = new BigDecimal(text);
                long exponent = number.precision() - 1L - number.scale();
                if (number.precision() <= MAX_DIGITS && Math.abs(exponent) <= MAX_EXPONENT) {
                    return number;
                }
            }
        } catch (NumberFormatException exponentOverflow) {
            throw outOfRange(token);
        }
        throw outOfRange(token);
    }

    private static ConditionException outOfRange(Token token) {
        return token.refuse(
                "this number is out of range", "keep to 1,000 digits and an exponent between -999999999 and 999999999");
    }

    /** Reads what follows the {@code [} of a path. */
    static int index(Tokens tokens) {
        boolean negative = tokens.take("-");
        Token token = tokens.next();
        if (token.kind() != Kind.NUMBER || !token.text().matches("[0-9]{1,9}")) {
            throw token.expected(
                    "an index such as 0 or -1",
                    token.kind() == Kind.STRING
                            ? "reach a field with a dot, and quote its name with backticks: a.`b c`"
                            : "to test every element write: any(items, .price > 100)");
        }
        tokens.require("]", "close the index");
        return Integer.parseInt(token.text()) * (negative ? -1 : 1);
    }
}
