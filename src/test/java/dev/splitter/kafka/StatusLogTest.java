package dev.splitter.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.splitter.kafka.StatusMessage.Acknowledgement;
import dev.splitter.kafka.StatusMessage.Verdict;
import org.junit.jupiter.api.Test;

class StatusLogTest {
    private final StatusLog log = new StatusLog();

    @Test
    void theFirstVerdictOnAVersionStands() {
        verdict("a", 1, true);
        verdict("a", 2, false);
        verdict("a", 2, true);

        assertThat(log.newestAccepted()).map(Verdict::text).contains("text 1");
        assertThat(log.lastJudged("a")).isEqualTo(2);
    }

    @Test
    void versionsStartOverInAnotherControlTopic() {
        verdict("a", 7, true);
        verdict("b", 1, true);

        assertThat(log.newestAccepted()).map(Verdict::version).contains(1L);
        assertThat(log.lastJudged("b")).isEqualTo(1);
    }

    @Test
    void subtasksOfAnEarlierJobOrParallelismDropOut() {
        acknowledgement("old", 2, 3, 10);
        acknowledgement("new", 1, 2, 20);
        acknowledgement("new", 0, 1, 30);

        assertThat(log.acknowledgements()).map(Acknowledgement::time).containsExactly(30L);
    }

    @Test
    void aHaltHoldsUntilTheJobStartsAgain() {
        add("{'format':1,'type':'halt','reason':'gap','time':100}");
        acknowledgement("old", 0, 1, 50);
        assertThat(log.halt()).isPresent();

        acknowledgement("new", 0, 1, 150);
        assertThat(log.halt()).isEmpty();
    }

    @Test
    void aSubtaskThatStartsWhileTheJobHaltsDoesNotHideTheHalt() {
        add("{'format':1,'type':'halt','reason':'gap','time':100}");
        acknowledgement("job", 0, 1, 110);
        add("{'format':1,'type':'acknowledgement','jobId':'job','lineage':'l','controlTopicId':'a','records':{},"
                + "'subtask':0,'parallelism':1,'running':false,'startedAt':110,'time':120}");

        assertThat(log.halt()).isPresent();
    }

    @Test
    void strayMessagesArePassedOver() {
        verdict("a", 1, true);
        log.add(null);
        for (String stray : new String[] {
            "",
            "rubbish",
            "[1]",
            "{'type':'other'}",
            "{'type':'verdict'}",
            "{'type':'acknowledgement'}",
            "{'type':'halt'}"
        }) {
            add(stray);
        }

        assertThat(log.verdicts()).map(Verdict::version).containsExactly(1L);
        assertThat(log.acknowledgements()).isEmpty();
        assertThat(log.halt()).isEmpty();
    }

    @Test
    void aNewerFormatIsRefusedRatherThanMisread() {
        assertThatThrownBy(() -> add("{'format':2,'type':'verdict'}")).hasMessageContaining("A newer Splitter");
    }

    private void verdict(String topicId, long version, boolean accepted) {
        add(
                "{'format':1,'type':'verdict','controlTopicId':'%s','version':%d,'accepted':%b,'reasons':[],'text':'text %d'}"
                        .formatted(topicId, version, accepted, version));
    }

    private void acknowledgement(String job, int subtask, int parallelism, long time) {
        add(("{'format':1,'type':'acknowledgement','jobId':'%s','lineage':'l','controlTopicId':'a','records':{},"
                        + "'subtask':%d,'parallelism':%d,'running':true,'startedAt':%d,'time':%d}")
                .formatted(job, subtask, parallelism, time, time));
    }

    private void add(String json) {
        log.add(json.replace('\'', '"').getBytes(UTF_8));
    }
}
