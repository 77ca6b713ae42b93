package dev.splitter.deployment;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.splitter.deployment.DocumentedAcls.Grant;
import dev.splitter.harness.Sandbox;
import dev.splitter.job.CannotStart;
import dev.splitter.job.JobOptions;
import dev.splitter.job.Submission;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.routing.RuleValidator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What whoever submits a job is told when its login or its permissions are not enough. */
class SecuredSubmissionIT {
    private static final String USER = "job";
    private static final String PASSWORD = "right-4f1c9a";
    private static final AtomicInteger SPLITTERS = new AtomicInteger();
    private static SecuredKafka kafka;
    private static Path allowed;

    @BeforeAll
    static void start() throws IOException {
        kafka = new SecuredKafka(Sandbox.directory("secured-submission"));
        kafka.setPassword(USER, PASSWORD);
        kafka.allow(USER, "allowed", DocumentedAcls.job());
        allowed = kafka.prepareSplitter("allowed");
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    @Test
    void theDocumentedAclsAreEnough() {
        assertThatCode(() -> submit(allowed, kafka.clientSettings(USER))).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @MethodSource("dev.splitter.deployment.DocumentedAcls#job")
    void eachDocumentedAclIsNeededAndIsNamedWhenMissing(Grant missing) throws IOException {
        String name = "lacking" + SPLITTERS.incrementAndGet();
        List<Grant> others = DocumentedAcls.job().stream()
                .filter(grant -> !grant.equals(missing))
                .toList();
        kafka.allow(USER, name, others);

        assertRefused(kafka.prepareSplitter(name), kafka.clientSettings(USER))
                .hasMessageContainingAll("permission", missing.nameFor(name))
                .hasMessageFindingMatch("\\b" + missing.operation() + "\\b");
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        assertRefused(allowed, kafka.clientSettings(USER, "wrong-77e0"))
                .hasMessageContainingAll("invalid credentials", "--command-config")
                .hasMessageNotContaining("wrong-77e0");
    }

    @Test
    void aMalformedLoginIsNamedAndNotShown() {
        assertRefused(allowed, kafka.clientSettings(USER, PASSWORD).replace("password=", ""))
                .hasMessageContaining("sasl.jaas.config is malformed")
                .hasMessageNotContaining(PASSWORD);
    }

    @Test
    void aBrokerThatIsNotTrustedIsNamed() {
        assertRefused(allowed, kafka.clientSettings(USER).replaceAll("ssl.truststore.*", ""))
                .hasMessageContaining("ssl.truststore");
    }

    @Test
    void settingsWithoutTlsAreNamed() {
        assertRefused(allowed, "request.timeout.ms=1000\ndefault.api.timeout.ms=1000")
                .hasMessageContaining("--command-config");
    }

    @Test
    void aMissingFileIsNamed() {
        assertRefused(allowed, kafka.clientSettings(USER).replace("ca.pem", "gone.pem"))
                .hasMessageContaining("gone.pem");
        assertRefused(allowed, kafka.clientSettings("nobody")).hasMessageContaining("nobody-secret.properties");
    }

    private static AbstractThrowableAssert<?, ?> assertRefused(Path rules, String clientSettings) {
        return assertThatThrownBy(() -> submit(rules, clientSettings))
                .isInstanceOfAny(CannotStart.class, KafkaFailure.class);
    }

    private static void submit(Path rules, String clientSettings) throws IOException {
        JobOptions options = JobOptions.parse(kafka.options(clientSettings).toArray(String[]::new));
        new Submission(StreamExecutionEnvironment.createLocalEnvironment(), options, note -> {})
                .prepare(RuleValidator.validate(rules.toString(), Files.readString(rules)));
    }
}
