package dev.splitter.routing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleValidatorTest {
    private static final String RULES = """
            name: shop
            source: [first, second]
            branches:
              - {name: big, when: event == "buy" and amount > 1000}
              - {name: buys, when: event == "buy"}
              - {name: old, enabled: false, when: true}
              - name: record
                when: key().id == 7 and header("v") == "2" and topic() == "first" and partition() == 3 and timestamp() == 5
            tests:
              - name: it
            """;

    @Test
    void aTestGivesTheWholeRecord() {
        Validation validation = RuleValidator.validate(
                "r.yaml",
                RULES
                        + "    event: {}\n    key: {id: 7}\n    headers: {v: 2}\n    partition: 3\n    timestamp: 5\n    expect: record");
        assertThat(validation.errors()).isEmpty();
        assertThat(validation.ok()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '%', textBlock = """
            event: {event: buy, amount: "1500"} | big       | [buys]      | big: amount > 1000 is false, as amount is "1500"
            event: {amount: 1500}               | buys      | [unmatched] | buys: event == "buy" is false, as event is missing
            event: {event: buy, amount: 1500}   | buys      | [big]       | buys matches, but an earlier branch takes the event
            event: {event: buy}                 | unmatched | [buys]      | buys: event == "buy" is true
            event: {}                           | old       | [unmatched] | old is disabled
            event: {}                           | errors    | [unmatched] | not an error
            raw: ''                             | big       | [errors]    | the value is empty
            """)
    void aFailedTestSaysWhereAndWhy(String event, String expected, String actual, String why) {
        Validation validation = RuleValidator.validate("r.yaml", RULES + "    " + event + "\n    expect: " + expected);
        assertThat(validation.ok()).isFalse();
        assertThat(validation.readable()).isTrue();
        assertThat(validation.errors())
                .singleElement()
                .asString()
                .startsWith("r.yaml:12:13: test 'it' failed: expected [" + expected + "], got " + actual)
                .contains(why);
    }

    @Test
    void manyTestsOfAHugeConditionAreRefused() {
        String rules =
                "name: s\nsource: t\nbranches:\n  - name: a\n    when: " + "true or ".repeat(50_000) + "true\ntests:\n";
        String test = "  - {event: {}, expect: a}\n";
        assertThat(RuleValidator.validate("r.yaml", rules + test.repeat(400)).errors())
                .isEmpty();
        assertThat(RuleValidator.validate("r.yaml", rules + test.repeat(600)).errors())
                .singleElement()
                .asString()
                .contains("too much work");
    }

    @Test
    void theWorkOfAllTestsCountsTogether() {
        String rules = "name: s\nsource: t\nbranches: [{name: a, when: 'a matches \"^y{1000}\"'}]\ntests:\n"
                + "  - &test {event: {a: " + "x".repeat(100_000) + "}, expect: unmatched}\n";
        assertThat(RuleValidator.validate("r.yaml", rules).errors()).isEmpty();
        assertThat(RuleValidator.validate("r.yaml", rules + "  - *test\n".repeat(5))
                        .errors())
                .singleElement()
                .asString()
                .contains("too much work");
    }

    @Test
    void aFileWithErrorsHasNoRules() {
        Validation validation = RuleValidator.validate("r.yaml", RULES);
        assertThat(validation.ok()).isFalse();
        assertThat(validation.readable()).isFalse();
        assertThat(validation.errors()).hasSize(2);
    }
}
