package dev.splitter.condition;

import dev.splitter.condition.Condition.Relation;
import dev.splitter.condition.Condition.TextOperator;
import dev.splitter.condition.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a condition by recursive descent. A parenthesis may open a condition or a sum, so each level returns an
 * {@link Expression}, and whoever uses it asks for the kind it needs.
 */
public final class ConditionParser {
    public static final int MAX_NESTING = 200;
    public static final int MAX_LENGTH = 4_000_000;

    private static final Set<Operand.Function> MAY_GIVE_BOOLEAN =
            Set.of(Operand.Function.TOMBSTONE, Operand.Function.JSON, Operand.Function.COALESCE);

    private final Tokens tokens;
    private final OperandParser operands;
    private final RegexCheck regexes = new RegexCheck();

    private ConditionParser(String text) {
        tokens = new Tokens(text);
        operands = new OperandParser(tokens, this);
    }

    /** Gives the syntax tree, with its regular expressions and address ranges checked, or throws {@link ConditionException}. */
    public static Condition parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new ConditionException(0, "the condition is longer than 4,000,000 characters", "shorten its lists");
        }
        ConditionParser parser = new ConditionParser(text);
        if (parser.tokens.peek().kind() == Kind.END) {
            throw new ConditionException(0, "the condition is empty", "write true to match every event");
        }
        Condition condition = parser.condition();
        if (parser.tokens.peek().kind() != Kind.END) {
            throw Hints.unexpected(parser.tokens);
        }
        parser.regexes.checkSyntax();
        return condition;
    }

    /** Reads a value, such as {@code time(at)}, in place of a condition. Throws {@link ConditionException}. */
    public static Operand parseOperand(String text) {
        ConditionParser parser = new ConditionParser(text);
        Token start = parser.tokens.peek();
        Expression expression = parser.expression();
        if (parser.tokens.peek().kind() != Kind.END) {
            throw parser.tokens
                    .peek()
                    .expected("the end of the value", "put text in quotes, and an unusual name in backticks");
        }
        if (expression instanceof Operand operand) {
            return operand;
        }
        throw start.refuse("a condition stands where a value is needed", "write a path, a call, a sum or a constant");
    }

    Condition condition() {
        Token start = tokens.peek();
        return asCondition(expression(), start);
    }

    Expression expression() {
        return joined("or", () -> joined("and", this::negation, Condition.And::new), Condition.Or::new);
    }

    private Expression joined(String word, Supplier<Expression> part, Function<List<Condition>, Condition> join) {
        Token start = tokens.peek();
        Expression first = part.get();
        if (!tokens.peek().is(word)) {
            return first;
        }
        List<Condition> parts = new ArrayList<>(List.of(asCondition(first, start)));
        while (tokens.take(word)) {
            start = tokens.peek();
            parts.add(asCondition(part.get(), start));
        }
        return join.apply(parts);
    }

    private Expression negation() {
        if (!tokens.take("not")) {
            return test();
        }
        Token start = tokens.peek();
        return new Condition.Not(asCondition(tokens.nested(this::negation), start));
    }

    private Expression test() {
        Token start = tokens.peek();
        Expression left = operands.sum();
        for (Relation relation : Relation.values()) {
            if (tokens.take(relation.symbol())) {
                return comparison(left, relation, start);
            }
        }
        if (tokens.take("is")) {
            boolean negated = tokens.take("not");
            tokens.require("null", "write 'is null' or 'is not null'; compare other values with ==");
            return negate(negated, new Condition.IsNull(OperandParser.asOperand(left, start)));
        }
        boolean negated = tokens.take("not");
        Condition test = left instanceof Operand subject ? wordTest(subject) : null;
        if (test == null && negated) {
            throw tokens.peek().expected("an operator such as 'in' or 'contains'", Hints.operatorFix(tokens.peek()));
        }
        return test == null ? left : negate(negated, test);
    }

    private Condition comparison(Expression left, Relation relation, Token start) {
        if (tokens.peek().is("[")) {
            throw tokens.peek()
                    .refuse(
                            "a list cannot follow " + relation.symbol(),
                            "write field in [...] for one of several values, or length(field) == 0 for an empty array");
        }
        Operand right = operands.operand();
        boolean equality = relation == Relation.EQUAL || relation == Relation.NOT_EQUAL;
        if (equality && left instanceof Condition condition && right instanceof Operand.Bool expected) {
            return negate(expected.value() != (relation == Relation.EQUAL), condition);
        }
        return new Condition.Comparison(OperandParser.asOperand(left, start), relation, right);
    }

    private @Nullable Condition wordTest(Operand subject) {
        for (TextOperator operator : TextOperator.values()) {
            if (tokens.take(ConditionPrinter.keyword(operator))) {
                return new Condition.TextTest(subject, operator, operands.operand());
            }
        }
        if (tokens.take("in")) {
            if (!opensList()) {
                throw tokens.peek()
                        .expected(
                                "a list", "write field in [\"a\", \"b\"], or array contains value to search an array");
            }
            return new Condition.In(subject, tokens.list(operands::listMember));
        }
        if (tokens.take("between")) {
            Operand low = operands.operand();
            tokens.require("and", "write: field between 1 and 5");
            return new Condition.Between(subject, low, operands.operand());
        }
        if (tokens.take("matches")) {
            Token regex = string("a regular expression");
            regexes.checkCost(regex);
            return new Condition.Matches(subject, regex.text());
        }
        if (tokens.take("within")) {
            return new Condition.Within(subject, opensList() ? tokens.list(this::range) : List.of(range()));
        }
        return null;
    }

    private boolean opensList() {
        return tokens.peek().is("[") || tokens.peek().is("(");
    }

    private AddressRange range() {
        Token range = string("an address range");
        return AddressRange.parse(range.text(), range.start());
    }

    private Token string(String what) {
        if (tokens.peek().kind() != Kind.STRING) {
            throw tokens.peek().expected(what + " in quotes", "write it out between double quotes");
        }
        return tokens.next();
    }

    private Condition asCondition(Expression expression, Token start) {
        if (expression instanceof Condition condition) {
            return condition;
        }
        if (expression instanceof Operand.Bool constant) {
            return new Condition.Constant(constant.value());
        }
        Operand operand = (Operand) expression;
        if (standsAlone(operand)) {
            return new Condition.Comparison(operand, Relation.EQUAL, new Operand.Bool(true));
        }
        Token next = tokens.peek();
        if (next.kind() != Kind.END && !next.is("and") && !next.is("or") && !next.is(")")) {
            throw Hints.unexpected(tokens);
        }
        throw start.refuse(
                Token.shorten(ConditionPrinter.print(operand)) + " is a value, not a condition",
                operand instanceof Operand.Literal
                        ? "compare a field with it; for one of several values write: field in [\"a\", \"b\"]"
                        : "compare it with something, using ==, > or another operator");
    }

    /** Whether the operand by itself means that it equals {@code true}. */
    static boolean standsAlone(Operand operand) {
        return operand instanceof Operand.Path
                || operand instanceof Operand.Selection
                || (operand instanceof Operand.Call call && MAY_GIVE_BOOLEAN.contains(call.function()));
    }

    private static Condition negate(boolean negated, Condition condition) {
        return negated ? new Condition.Not(condition) : condition;
    }
}
