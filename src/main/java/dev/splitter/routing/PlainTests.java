package dev.splitter.routing;

import dev.splitter.condition.Condition.Relation;
import dev.splitter.condition.Operand;
import dev.splitter.format.Field;
import dev.splitter.value.ByteWords;
import dev.splitter.value.Utf8;
import dev.splitter.value.Value;
import dev.splitter.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Shortcuts for tests of a field against literals. Each decides on the event's own bytes where the {@link Field} is plain, and
 * leaves all else to the general test. They cost too little to be charged to the work budget.
 */
final class PlainTests {
    /** Where a literal stands in a text. */
    enum Place {
        WHOLE,
        START,
        END
    }

    /** The longest literal that has a shortcut, in bytes. */
    private static final int MAX_TEXT = 64;

    private PlainTests() {}

    static BooleanSupplier comparison(
            CompiledOperand subject, Relation relation, Operand other, BooleanSupplier general) {
        Field field = subject.field();
        if (field == null) {
            return general;
        }
        if (other instanceof Operand.Decimal number) {
            return number(field, relation, number.value(), general);
        }
        if (relation != Relation.EQUAL && relation != Relation.NOT_EQUAL) {
            return general;
        }
        boolean wanted = relation == Relation.EQUAL;
        if (other instanceof Operand.Bool bool) {
            boolean holdsFor = bool.value() == wanted;
            return () -> {
                Boolean found = field.plainBoolean();
                return found == null ? general.getAsBoolean() : found == holdsFor;
            };
        }
        return text(subject, Place.WHOLE, other, wanted, general);
    }

    /** @param wanted the result where the literal stands in this place */
    static BooleanSupplier text(
            CompiledOperand subject, Place place, Operand part, boolean wanted, BooleanSupplier general) {
        Field field = subject.field();
        if (field == null || !isPlainText(part)) {
            return general;
        }
        Value literal = OperandCompiler.valueOf((Operand.Text) part);
        byte[] bytes = literal.bytes();
        int length = literal.length();
        return () -> {
            byte[] text = field.plainText();
            if (text == null) {
                return general.getAsBoolean();
            }
            int start = field.textStart();
            int last = field.textEnd() - length;
            boolean fits = place == Place.WHOLE ? start == last : start <= last;
            return (fits && ByteWords.equal(text, place == Place.END ? last : start, bytes, 0, length)) == wanted;
        };
    }

    /** For {@code contains} on an array, whose length the field charges itself. */
    static BooleanSupplier element(CompiledOperand subject, Operand part, BooleanSupplier general) {
        Field field = subject.field();
        if (field == null || !isPlainText(part)) {
            return general;
        }
        Value literal = OperandCompiler.valueOf((Operand.Text) part);
        byte[] bytes = literal.bytes();
        int length = literal.length();
        return () -> {
            Boolean found = field.hasPlainElement(bytes, length);
            return found == null ? general.getAsBoolean() : found;
        };
    }

    static BooleanSupplier membership(
            CompiledOperand subject, List<Operand.Literal> literals, ValueSet values, BooleanSupplier general) {
        Field field = subject.field();
        if (field == null || literals.isEmpty() || !literals.stream().allMatch(PlainTests::isPlainText)) {
            return general;
        }
        return () -> {
            byte[] text = field.plainText();
            return (text == null || field.textEnd() - field.textStart() > MAX_TEXT)
                    ? general.getAsBoolean()
                    : values.containsText(text, field.textStart(), field.textEnd());
        };
    }

    /** Shortest decimals are in the order of their doubles, so a literal that is one can be compared as its double. */
    private static BooleanSupplier number(Field field, Relation relation, BigDecimal literal, BooleanSupplier general) {
        double bound = literal.doubleValue();
        // No two decimals of up to 15 digits share a double, unless it is subnormal.
        boolean shortest = literal.signum() == 0
                || (literal.stripTrailingZeros().precision() <= 15
                        && Double.isFinite(bound)
                        && Math.abs(bound) >= Double.MIN_NORMAL);
        if (!shortest) {
            return general;
        }
        boolean ifLess = relation.holdsFor(-1);
        boolean ifEqual = relation.holdsFor(0);
        boolean ifGreater = relation.holdsFor(1);
        return () -> {
            double number = field.plainNumber();
            if (Double.isNaN(number)) {
                return general.getAsBoolean();
            }
            return number < bound ? ifLess : number > bound ? ifGreater : ifEqual;
        };
    }

    /** Plain text may have bytes that are not UTF-8. Only a literal with U+FFFD, or with such bytes itself, could tell. */
    private static boolean isPlainText(Operand operand) {
        if (!(operand instanceof Operand.Text text) || text.value().length() > MAX_TEXT) {
            return false;
        }
        byte[] bytes = Utf8.encode(text.value());
        return bytes.length <= MAX_TEXT && Utf8.isValid(bytes) && text.value().indexOf('\uFFFD') < 0;
    }
}
