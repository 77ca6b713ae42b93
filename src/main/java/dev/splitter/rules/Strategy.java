package dev.splitter.rules;

/** What happens to an event that several branches match. */
public enum Strategy {
    FIRST_MATCH("first-match"),
    BROADCAST("broadcast");

    private final String word;

    Strategy(String word) {
        this.word = word;
    }

    /** As a rule file spells it. */
    public String word() {
        return word;
    }
}
