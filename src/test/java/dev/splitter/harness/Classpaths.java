package dev.splitter.harness;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Classpaths for child processes, picked from the jars of the test's own classpath. */
final class Classpaths {
    /** What a Flink distribution holds. No Kafka, no Jackson and nothing of Splitter: the job jar must bring those. */
    private static final Pattern FLINK = Pattern.compile("(flink-|kryo|reflectasm|objenesis|minlog|javassist|jsr305"
            + "|async-profiler|commons-(text|collections|compress|io|math3|lang3|cli)|snakeyaml-engine"
            + "|lz4-java|snappy-java|slf4j-api|log4j-).*\\.jar");

    private static final Pattern NOT_IN_A_DISTRIBUTION =
            Pattern.compile("flink-(connector-kafka|json|table|test-utils|metrics-prometheus).*|.*-tests\\.jar");

    private static final Pattern USELESS_TO_A_BROKER =
            Pattern.compile("(flink|jetty|junit|netty|selenium|icu4j|kotlin|docker|zookeeper).*|(test-)?classes");

    private Classpaths() {}

    /** Flink from Maven, or the distribution whose home the system property {@code flink.home} names. */
    static String flink() {
        String home = System.getProperty("flink.home", "");
        return home.isEmpty()
                ? select(FLINK.asMatchPredicate()
                        .and(NOT_IN_A_DISTRIBUTION.asMatchPredicate().negate()))
                : Path.of(home, "lib") + File.separator + "*";
    }

    /** Kafka from Maven, or the distribution whose home the system property {@code kafka.home} names. */
    static String kafka() {
        String home = System.getProperty("kafka.home", "");
        return home.isEmpty() ? ownKafka() : Path.of(home, "libs") + File.separator + "*";
    }

    static String ownKafka() {
        return select(USELESS_TO_A_BROKER.asMatchPredicate().negate());
    }

    private static String select(Predicate<String> fileName) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(entry -> fileName.test(Path.of(entry).getFileName().toString()))
                .collect(joining(File.pathSeparator));
    }
}
